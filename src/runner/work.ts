// Finished work is cached in .tracecast/work/<stage>/<unit>/, beside a record of what it was made from.
// A stage's own record lists its units, and exists only while all of them are finished and audited.

import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { digestOfFile, fileNameFor } from "../digest.js";
import { syncTree } from "./durable.js";
import { readJson, writeJson } from "./json-file.js";
import { statePath, storePath } from "./output-folder.js";
import type { FinishedUnit, UnitRecord } from "./unit.js";

export interface StageRecord {
  /** Their keys. */
  units: string[];
  /** By key, the place within the store of those that are not cached. Format version 1 has none. */
  stored?: Record<string, string>;
}

export const UNIT_RECORD = "unit.json";
const STAGE_RECORD = "stage.json";
const UNIT_PREFIX = "unit-";
/** Holds a unit's earlier output while its new one moves in. */
const OLD_PREFIX = "old-";

/** Whether none of its files has gone or changed size. */
export function isIntact({ folder, files }: FinishedUnit): boolean {
  return Object.entries(files).every(
    ([file, { bytes }]) => statSync(`${folder}/${file}`, { throwIfNoEntry: false })?.size === bytes,
  );
}

function readUnit(stage: string, folder: string): FinishedUnit | undefined {
  const record = readJson<UnitRecord>(`${folder}/${UNIT_RECORD}`);
  const unit = record && Object.assign(record, { stage, folder });
  return unit && isIntact(unit) ? unit : undefined;
}

/** The stage's cached units by key. */
export function readUnits(out: string, stage: string): Map<string, FinishedUnit> {
  const root = statePath(out, "work", stage);
  const units = new Map<string, FinishedUnit>();
  // Sorted, so that a new output wins over the old one that a killed run left beside it.
  for (const name of existsSync(root) ? readdirSync(root).sort() : []) {
    if (!name.startsWith(UNIT_PREFIX) && !name.startsWith(OLD_PREFIX)) continue;
    const unit = readUnit(stage, `${root}/${name}`);
    if (unit) units.set(unit.key, unit);
  }
  return units;
}

export function writeUnitRecord({ stage: _, folder, ...record }: FinishedUnit): void {
  writeJson(join(folder, UNIT_RECORD), record);
}

/** Records what a unit wrote to `folder`, and syncs it. */
export async function describeUnit(
  stage: string,
  folder: string,
  record: Omit<UnitRecord, "files">,
): Promise<FinishedUnit> {
  const files: UnitRecord["files"] = {};
  for (const path of filesUnder(folder)) {
    files[relative(folder, path)] = { bytes: statSync(path).size, digest: await digestOfFile(path) };
  }
  const unit = { ...record, files, stage, folder };
  writeUnitRecord(unit);
  await syncTree(folder);
  return unit;
}

/** Moves a unit's output into its stage's work. At every moment the earlier output or this one is there. */
export function keepUnit(out: string, unit: FinishedUnit): FinishedUnit {
  const [folder, old] = [UNIT_PREFIX, OLD_PREFIX].map((prefix) =>
    statePath(out, "work", unit.stage, prefix + fileNameFor(unit.key)),
  ) as [string, string];
  if (existsSync(folder)) {
    rmSync(old, { recursive: true, force: true });
    renameSync(folder, old);
  }
  renameSync(unit.folder, folder);
  rmSync(old, { recursive: true, force: true });
  return { ...unit, folder };
}

export function filesUnder(folder: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .sort();
}

export function readStageRecord(out: string, stage: string): StageRecord | undefined {
  return readJson<StageRecord>(statePath(out, "work", stage, STAGE_RECORD));
}

/** The stage's units, if it was finished and audited. */
export function readStage(out: string, stage: string): FinishedUnit[] | undefined {
  const record = readStageRecord(out, stage);
  if (!record) return undefined;
  const cached = readUnits(out, stage);
  const stored = new Map(Object.entries(record.stored ?? {}));
  const units = record.units.map((key) =>
    stored.has(key) ? readUnit(stage, storePath(out, stored.get(key)!)) : cached.get(key),
  );
  return units.every((unit) => unit !== undefined) ? units : undefined;
}

export function storedPlaces(out: string, units: FinishedUnit[]): Record<string, string> {
  const root = storePath(out) + sep;
  return Object.fromEntries(
    units
      .filter(({ folder }) => folder.startsWith(root))
      .map(({ key, folder }) => [key, folder.slice(root.length)]),
  );
}

export function openStage(out: string, stage: string): void {
  mkdirSync(statePath(out, "work", stage), { recursive: true });
  rmSync(statePath(out, "work", stage, STAGE_RECORD), { force: true });
}

/** Marks the stage finished, and drops the units that it no longer has. */
export function closeStage(out: string, stage: string, units: FinishedUnit[]): void {
  const folder = statePath(out, "work", stage);
  removeAllBut(
    folder,
    units.map((unit) => relative(folder, unit.folder)),
  );
  writeJson(join(folder, STAGE_RECORD), {
    units: units.map((unit) => unit.key),
    stored: storedPlaces(out, units),
  } satisfies StageRecord);
}

export function removeAllBut(folder: string, names: string[]): void {
  const kept = new Set(names);
  for (const name of existsSync(folder) ? readdirSync(folder) : []) {
    if (!kept.has(name)) rmSync(join(folder, name), { recursive: true, force: true });
  }
}
