// Finished work lives in .tracecast/work/<stage>/<unit>/, beside a record of what it was made from.
// A stage's own record lists its units, and exists only while all of them are finished and audited.

import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { join, relative } from "node:path";
import { digestOf, digestOfFile, fileNameFor } from "../digest.js";
import { readJson, writeJson } from "./json-file.js";
import { statePath } from "./output-folder.js";
import type { Datasets } from "./stage.js";
import type { Stamp } from "./stamp.js";

export interface UnitRecord {
  key: string;
  stamp: Stamp;
  source?: { stat: string; digest: string };
  /** By path within the unit's folder. */
  files: Record<string, { bytes: number; digest: string }>;
  notices: string[];
}

export interface FinishedUnit extends UnitRecord {
  folder: string;
}

const UNIT_RECORD = "unit.json";
const STAGE_RECORD = "stage.json";

function unitFolder(out: string, stage: string, key: string): string {
  return statePath(out, "work", stage, `unit-${fileNameFor(key)}`);
}

/** The unit as it was last finished, unless its files have since gone or changed size. */
export function readUnit(out: string, stage: string, key: string): FinishedUnit | undefined {
  const folder = unitFolder(out, stage, key);
  const record = readJson<UnitRecord>(join(folder, UNIT_RECORD));
  const isIntact = Object.entries(record?.files ?? {}).every(
    ([name, { bytes }]) => statSync(join(folder, name), { throwIfNoEntry: false })?.size === bytes,
  );
  return record && isIntact ? { ...record, folder } : undefined;
}

export function writeUnitRecord({ folder, ...record }: FinishedUnit): void {
  writeJson(join(folder, UNIT_RECORD), record);
}

/** Moves a unit's output from where it was written into the stage's work, replacing the earlier one. */
export async function keepUnit(
  out: string,
  stage: string,
  written: string,
  record: Omit<UnitRecord, "files">,
): Promise<FinishedUnit> {
  const files: UnitRecord["files"] = {};
  for (const path of filesUnder(written)) {
    files[relative(written, path)] = { bytes: statSync(path).size, digest: await digestOfFile(path) };
  }
  writeUnitRecord({ ...record, files, folder: written });
  const folder = unitFolder(out, stage, record.key);
  rmSync(folder, { recursive: true, force: true });
  renameSync(written, folder);
  return { ...record, files, folder };
}

function filesUnder(folder: string): string[] {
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
  const units = finishedKeys(out, stage)?.map((key) => readUnit(out, stage, key));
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

/** The datasets that units wrote: their files, and a digest of each one's content. */
export function datasetsOf(units: FinishedUnit[]): { files: Datasets; digests: Stamp["inputs"] } {
  const files: Datasets = {};
  const parts: Record<string, string[]> = {};
  for (const unit of units) {
    for (const [path, { digest }] of Object.entries(unit.files)) {
      const name = /^(\w+)\.parquet$/.exec(path)?.[1];
      if (name === undefined) continue;
      files[name] ??= [];
      files[name].push(join(unit.folder, path));
      parts[name] ??= [];
      parts[name].push(digest);
    }
  }
  const digests = Object.entries(parts).map(([name, list]) => [name, digestOf(list.join())]);
  return { files, digests: Object.fromEntries(digests) };
}
