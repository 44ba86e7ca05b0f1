// Finished work lives in .tracecast/work/<stage>/<unit>/, beside a record of what it was made from.
// A stage's own record lists its units, and exists only while all of them are finished and audited.

import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { join, relative } from "node:path";
import { digestOfFile, fileNameFor } from "../digest.js";
import { readJson, writeJson } from "./json-file.js";
import { statePath } from "./output-folder.js";
import type { Finished, Outcome } from "./stage.js";
import type { Stamp } from "./stamp.js";

export interface UnitRecord extends Omit<Outcome, "sourceDigest"> {
  key: string;
  stamp: Stamp;
  source?: Finished["source"] & { stat: string };
  /** By path within the unit's folder. */
  files: Record<string, { bytes: number; digest: string }>;
}

export interface FinishedUnit extends UnitRecord {
  stage: string;
  folder: string;
}

const UNIT_RECORD = "unit.json";
const STAGE_RECORD = "stage.json";
const UNIT_PREFIX = "unit-";
/** Holds a unit's earlier output while its new one moves in. */
const OLD_PREFIX = "old-";

/** The stage's finished units by key, but for those whose files have since gone or changed size. */
export function readUnits(out: string, stage: string): Map<string, FinishedUnit> {
  const root = statePath(out, "work", stage);
  const units = new Map<string, FinishedUnit>();
  // Sorted, so that a new output wins over the old one that a killed run left beside it.
  for (const name of existsSync(root) ? readdirSync(root).sort() : []) {
    if (!name.startsWith(UNIT_PREFIX) && !name.startsWith(OLD_PREFIX)) continue;
    const folder = join(root, name);
    const record = readJson<UnitRecord>(join(folder, UNIT_RECORD));
    const isIntact = Object.entries(record?.files ?? {}).every(
      ([file, { bytes }]) => statSync(`${folder}/${file}`, { throwIfNoEntry: false })?.size === bytes,
    );
    if (record && isIntact) units.set(record.key, { ...record, stage, folder });
  }
  return units;
}

export function writeUnitRecord({ stage: _, folder, ...record }: FinishedUnit): void {
  writeJson(join(folder, UNIT_RECORD), record);
}

/** Records what a unit wrote to `folder`. */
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

/** The keys of the stage's units, if it was finished and audited. */
export function finishedKeys(out: string, stage: string): string[] | undefined {
  return readJson<{ units: string[] }>(statePath(out, "work", stage, STAGE_RECORD))?.units;
}

export function readStage(out: string, stage: string): FinishedUnit[] | undefined {
  const found = readUnits(out, stage);
  const units = finishedKeys(out, stage)?.map((key) => found.get(key));
  return units?.every((unit) => unit !== undefined) ? units : undefined;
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
  writeJson(join(folder, STAGE_RECORD), { units: units.map((unit) => unit.key) });
}

export function removeAllBut(folder: string, names: string[]): void {
  const kept = new Set(names);
  for (const name of existsSync(folder) ? readdirSync(folder) : []) {
    if (!kept.has(name)) rmSync(join(folder, name), { recursive: true, force: true });
  }
}
