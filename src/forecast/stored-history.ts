// Each run's forecasts in the store, and the actuals that they are scored against.

import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { groupBy } from "../group-by.js";
import { datasetsOf } from "../runner/datasets.js";
import { outputDigest } from "../runner/lineage.js";
import { type Entry, entryName, putEntry, storedFiles } from "../runner/store-entries.js";
import type { FinishedUnit } from "../runner/unit.js";
import { describeUnit } from "../runner/work.js";
import { queryRows, readSql, withDatabase, writeParquet } from "../tables/database.js";
import { queriesIn } from "../tables/query.js";

/** `settings` are null where a selection mixed the stages of runs with different ones. */
export type HistoryEntry = Entry<{ settings: object | null; from: string }>;
type IsTodays = (settings: object | null) => boolean;

const sql = queriesIn("forecast/history");
export const KNOWN_ACTUALS = sql.view("known_actuals");

/** The key of forecasts is their input's end. This one sorts before all. */
const NO_END = "0 (no forecasts)";

/** Stores a run's forecasts as the latest for their end of the input. */
export async function storeForecasts(
  store: string,
  number: number,
  unit: FinishedUnit,
  settings: object | null,
): Promise<void> {
  const views = { made: datasetsOf([unit])[unit.stage]! };
  const [row] = await queryRows<{ input_end: string | null }>(sql.read("read_input_end").file, {
    views,
    threads: 1,
  });
  const made = { ...unit, key: row!.input_end ?? NO_END };
  await putEntry(store, entryName(made, settings), made, { settings, from: outputDigest([unit]) }, number);
}

/** Stores those of a unit's actuals that the entries with its settings, `alike`, do not give. */
export async function storeActuals(
  store: string,
  number: number,
  unit: FinishedUnit,
  { settings, alike, scratch }: { settings: object | null; alike: HistoryEntry[]; scratch: string },
): Promise<void> {
  const { stage, stamp } = unit;
  let added = { ...unit, key: String(number).padStart(6, "0") };
  if (alike.length > 0) {
    const folder = mkdtempSync(join(scratch, "actuals-"));
    const stored = alike.flatMap((entry) => storedFiles(entry, stage)).map(({ path }) => path);
    const views = { actuals: datasetsOf([unit])[stage]!, "files.stored_actuals": stored };
    await withDatabase({ views, threads: 1, scratch }, async (db) => {
      await db.run(`CREATE VIEW known_actuals AS\n${readSql(db, KNOWN_ACTUALS.file)}`);
      await writeParquet(db, readSql(db, sql.read("new_actuals").file), join(folder, `${stage}.parquet`));
    });
    added = await describeUnit(stage, folder, { key: added.key, stamp });
  }
  await putEntry(store, entryName(added, settings), added, { settings, from: outputDigest([unit]) }, number);
}

/** Those with today's settings last, and otherwise the latest last. */
export function byPreference(entries: HistoryEntry[], isTodays: IsTodays): HistoryEntry[] {
  return [false, true].flatMap((wanted) =>
    entries.filter(({ about }) => isTodays(about.settings) === wanted),
  );
}

/** The forecasts that the history tables show: one run for each of the newest ends, and for that of the last run. */
export function shownRuns(entries: HistoryEntry[], isTodays: IsTodays, count: number): HistoryEntry[] {
  const byEnd = groupBy(entries, ({ key }) => key);
  const own = entries.at(-1)?.key;
  const newest = [...byEnd.keys()].sort().reverse();
  const ends = [...new Set([own, ...newest])].slice(0, count);
  return newest
    .filter((end) => ends.includes(end))
    .map((end) => byPreference(byEnd.get(end)!, isTodays).at(-1)!);
}
