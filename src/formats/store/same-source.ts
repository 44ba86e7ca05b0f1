// Tells a source that has moved from another cluster's, by a sample of the rows that it has held.

import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { digestOf } from "../../digest.js";
import { datasetsOf } from "../../runner/datasets.js";
import { makeFolderDurably, renameDurably, syncPath } from "../../runner/durable.js";
import { readJson, writeJsonDurably } from "../../runner/json-file.js";
import { outputDigest } from "../../runner/lineage.js";
import type { StoreContext } from "../../runner/stage.js";
import { OtherSource, SAMPLES } from "../../runner/store.js";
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
  /** The last used last. Settings such as `time_zone` move every row, so each has a sample of its own. */
  samples: Sample[];
}

interface Sample {
  /** A digest of those settings. */
  reading: string;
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

const samplePath = (store: string, stage: string, ending: string): string =>
  join(store, SAMPLES, `${stage}.${ending}`);
const outputOf = (unit: FinishedUnit): string => outputDigest([unit]).slice(0, 12);
const contentOf = (unit: FinishedUnit): string => unit.source!.digest.slice(0, 12);

function readingOf(
  { kind }: Pick<StoredStage, "kind">,
  { source, time_zone, machines }: InputSettings,
): string {
  const { date_format, time_unit, origin, step_s } = source;
  const moving = [time_zone, date_format, time_unit, origin, step_s, kind.hasBuckets && machines.bucket_s];
  return digestOf(JSON.stringify(moving)).slice(0, 12);
}

const nearest = (before: Sampled | undefined, reading: string): Sample | undefined =>
  before?.samples.find((sample) => sample.reading === reading) ?? before?.samples.at(-1);

/** Accepts the stage's files as the store's source, or throws `OtherSource`. */
export async function checkSource(
  stage: StoredStage,
  planned: FinishedUnit[],
  settings: InputSettings,
  { store, scratch }: StoreContext,
): Promise<void> {
  const { name, kind } = stage;
  const { sample } = kind;
  const units = planned.filter((unit) => unit.source);
  if (!sample || units.length === 0) return;
  let before = readJson<Sampled>(samplePath(store.folder, name, "json"));
  const known = new Set(before?.samples.flatMap(({ files }) => Object.values(files)));
  if (before && before.path !== store.path && !units.every((unit) => known.has(contentOf(unit)))) {
    // Files of other machines could replace retained ones of their name.
    const needs_shared_ids = existsSync(join(store.folder, name));
    const options = {
      earlier: samplePath(
        store.folder,
        name,
        `${nearest(before, readingOf(stage, settings))!.reading}.parquet`,
      ),
      variables: { tolerance: sample.tolerance ?? 0, needs_shared_ids },
      threads: settings.workers,
      scratch,
    };
    const [{ compared, differing, first_at }] = (await withObservations(sample, units, options, (db) =>
      readRows(db, readSql(db, sample.compare.file)),
    )) as [Comparison];
    if (differing > MOST_DIFFERING * compared) {
      if (readdirSync(store.folder).some((entry) => entry !== SAMPLES)) {
        throw new OtherSource(
          `${store.path} contradicts what is stored of ${before.path}: where their times overlap, ${differing} of ${compared} sampled rows differ, the first at ${first_at} UTC.`,
        );
      }
      // With no forecast and no file stored, there is nothing to mix the new source with.
      before = undefined;
    }
  }
  await updateSample(store, stage, units, settings, { before, scratch });
  store.accept();
}

/** Draws from the files that the sample for these settings has not seen. */
export async function updateSample(
  { folder, path }: { folder: string; path: string },
  stage: Pick<StoredStage, "name" | "kind">,
  units: FinishedUnit[],
  settings: InputSettings,
  { before, scratch }: { before?: Sampled; scratch: string },
): Promise<void> {
  const reading = readingOf(stage, settings);
  const earlier = nearest(before, reading);
  const seen = earlier?.reading === reading ? earlier.files : {};
  const files = units.map((unit) => ({ unit, output: outputOf(unit) }));
  const fresh = files.filter(({ output }) => !seen[output]).map(({ unit }) => unit);
  if (fresh.length === 0 && before?.path === path) return;
  const fileOf = (digest: string): string => samplePath(folder, stage.name, `${digest}.parquet`);
  if (fresh.length > 0) {
    const aside = `${fileOf(reading)}.new`;
    makeFolderDurably(join(folder, SAMPLES));
    const options = { scratch, threads: settings.workers, earlier: earlier && fileOf(earlier.reading) };
    await withObservations(stage.kind.sample!, fresh, options, (db) =>
      writeParquet(db, readSql(db, sql.read("sample").file), aside),
    );
    syncPath(aside);
    renameDurably(aside, fileOf(reading));
  }
  const sample = {
    reading,
    files: Object.fromEntries(files.map(({ unit, output }) => [output, contentOf(unit)])),
  };
  const others = before?.samples.filter((other) => other.reading !== reading) ?? [];
  writeJsonDurably(samplePath(folder, stage.name, "json"), {
    path,
    samples: [...others, sample],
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
