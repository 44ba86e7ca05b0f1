import { digestOf } from "../digest.js";
import type { Datasets, FinishedUnit, Stamp, Unit } from "./unit.js";

const DATASET_FILE = /^(\w+)(\.\d+)?\.parquet$/;

/** A few names serve thousands of units. */
const datasetNames = new Map<string, string | undefined>();

/** The dataset that a unit's file joins, if any. */
export function datasetOf(file: string): string | undefined {
  if (!datasetNames.has(file)) datasetNames.set(file, DATASET_FILE.exec(file)?.[1]);
  return datasetNames.get(file);
}

function byDataset<Part>(
  units: FinishedUnit[],
  partOf: (unit: FinishedUnit, file: string) => Part,
): Record<string, Part[]> {
  const parts = new Map<string, Part[]>();
  for (const unit of units) {
    for (const file in unit.files) {
      const name = datasetOf(file);
      if (name !== undefined) (parts.get(name) ?? parts.set(name, []).get(name)!).push(partOf(unit, file));
    }
  }
  return Object.fromEntries(parts);
}

/** The files of the datasets that these units wrote. */
export function datasetsOf(units: FinishedUnit[]): Datasets {
  return byDataset(units, ({ folder }, file) => `${folder}/${file}`);
}

/** The units of `upstream` whose output `unit` reads. */
export function readBy({ subset }: Unit, upstream: FinishedUnit[]): FinishedUnit[] {
  if (!subset) return upstream;
  const firstOf = (name: string): string[] => [upstream.find(({ stage }) => stage === name)?.key ?? ""];
  const keys = new Map(
    Object.entries(subset.units).map(([stage, list]) => [
      stage,
      new Set(list.length > 0 ? list : firstOf(stage)),
    ]),
  );
  return upstream.filter(({ stage, key }) => keys.get(stage)?.has(key) ?? true);
}

/** The files of each dataset that `unit` reads. */
export function inputsOf(unit: Unit, upstream: FinishedUnit[]): Datasets {
  const stored = Object.entries(unit.stored ?? {}).map(([name, files]) => [
    name,
    files.map(({ path }) => path),
  ]);
  return { ...datasetsOf(readBy(unit, upstream)), ...Object.fromEntries(stored) };
}

/** A digest of what `unit` reads of each dataset. */
export function inputDigests(unit: Unit, upstream: FinishedUnit[]): Stamp["inputs"] {
  const whole = readBy(unit, upstream).filter(({ stage }) => !unit.subset?.rows?.[stage]);
  const parts = byDataset(whole, ({ files }, file) => files[file]!.digest);
  for (const [name, files] of Object.entries(unit.stored ?? {}))
    parts[name] = files.map(({ digest }) => digest);
  const digests = Object.entries(parts).map(([name, list]) => [name, digestOf(list.join())]);
  const all: Stamp["inputs"] = { ...Object.fromEntries(digests), ...unit.subset?.rows };
  if (!unit.reads) return all;
  return Object.fromEntries(Object.entries(unit.reads).map(([name, digest]) => [name, digest ?? all[name]!]));
}
