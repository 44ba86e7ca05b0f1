// Tells a source that has moved from another cluster's, by a sample of the rows that it has held.

import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { datasetsOf } from "../../runner/datasets.js";
import { makeFolderDurably, renameDurably, syncPath } from "../../runner/durable.js";
import { readJson, writeJsonDurably } from "../../runner/json-file.js";
import { outputDigest } from "../../runner/lineage.js";
import type { StoreContext } from "../../runner/stage.js";
import { OtherSource } from "../../runner/store.js";
import type { FinishedUnit } from "../../runner/unit.js";
import { type Database, readRows, readSql, withDatabase, writeParquet } from "../../tables/database.js";
import { namedInputs } from "../../tables/named-inputs.js";
import type { InputSettings } from "../settings.js";
import type { StoredStage } from "./retained-files.js";
import type { RowKind } from "./row-kinds.js";
import { sql } from "./row-kinds.js";

type Sampling = NonNullable<RowKind["sample"]>;

interface Sampled {
  /** Where the source was. */
  path: string;
  /** Of the files that were there, the start of each one's digest by that of its output's. */
  files: Record<string, string>;
}

interface Comparison {
  compared: number;
  differing: number;
  first_at: string | null;
}

/** Late rows and corrections change a few of a source's rows. Another source shares next to none. */
const MOST_DIFFERING = 0.25;
export const SAMPLES = "samples";

const samplePath = (store: string, stage: string, ending: string): string =>
  join(store, SAMPLES, `${stage}.${ending}`);
const outputOf = (unit: FinishedUnit): string => outputDigest([unit]).slice(0, 12);
const contentOf = (unit: FinishedUnit): string => unit.source!.digest.slice(0, 12);

/** Accepts the stage's files as the store's source, or throws `OtherSource`. */
export async function checkSource(
  { name, kind: { sample, span } }: StoredStage,
  planned: FinishedUnit[],
  { source, workers }: InputSettings,
  { store, scratch }: StoreContext,
): Promise<void> {
  const units = planned.filter((unit) => unit.source);
  if (!sample || units.length === 0) return;
  const before = readJson<Sampled>(samplePath(store.folder, name, "json"));
  const known = new Set(Object.values(before?.files ?? {}));
  let isAfresh = false;
  if (before && before.path !== store.path && !units.every((unit) => known.has(contentOf(unit)))) {
    const variables = {
      tolerance: sample.tolerance ?? 0,
      needs_shared_ids: source.retain && span !== undefined,
    };
    const options = {
      earlier: samplePath(store.folder, name, "parquet"),
      variables,
      threads: workers,
      scratch,
    };
    const [{ compared, differing, first_at }] = (await withObservations(sample, units, options, (db) =>
      readRows(db, readSql(db, sample.compare.file)),
    )) as [Comparison];
    isAfresh = differing > MOST_DIFFERING * compared;
    // With no forecast and no file stored, there is nothing to mix the new source with.
    if (isAfresh && readdirSync(store.folder).some((entry) => entry !== SAMPLES)) {
      throw new OtherSource(
        `${store.path} contradicts what is stored of ${before.path}: where their times overlap, ${differing} of ${compared} sampled rows differ, the first at ${first_at} UTC.`,
      );
    }
  }
  await updateSample(store, name, sample, units, {
    before: isAfresh ? undefined : before,
    threads: workers,
    scratch,
  });
  store.accept();
}

/** Draws from the files that the sample has not seen. */
export async function updateSample(
  { folder, path }: { folder: string; path: string },
  stage: string,
  sample: Sampling,
  units: FinishedUnit[],
  { before, ...options }: { before?: Sampled; threads?: number; scratch: string },
): Promise<void> {
  const files = units.map((unit) => ({ unit, output: outputOf(unit) }));
  const fresh = files.filter(({ output }) => !before?.files[output]).map(({ unit }) => unit);
  if (fresh.length === 0 && before?.path === path) return;
  const file = samplePath(folder, stage, "parquet");
  if (fresh.length > 0) {
    makeFolderDurably(join(folder, SAMPLES));
    await withObservations(sample, fresh, { ...options, earlier: before && file }, (db) =>
      writeParquet(db, readSql(db, sql.read("sample").file), `${file}.new`),
    );
    syncPath(`${file}.new`);
    renameDurably(`${file}.new`, file);
  }
  writeJsonDurably(samplePath(folder, stage, "json"), {
    path,
    files: Object.fromEntries(files.map(({ unit, output }) => [output, contentOf(unit)])),
  } satisfies Sampled);
}

async function withObservations<T>(
  { observations, compare }: Sampling,
  units: FinishedUnit[],
  { earlier, ...options }: { earlier?: string; variables?: object; threads?: number; scratch: string },
  use: (db: Database) => Promise<T>,
): Promise<T> {
  const views = await namedInputs([observations, compare], datasetsOf(units));
  if (earlier && existsSync(earlier)) views.earlier_sample = [earlier];
  return withDatabase({ ...options, views }, async (db) => {
    if (!views.earlier_sample)
      await db.run(`CREATE VIEW earlier_sample AS\n${readSql(db, sql.view("earlier_sample").file)}`);
    await db.run(`CREATE VIEW observations AS\n${readSql(db, observations.file)}`);
    return use(db);
  });
}
