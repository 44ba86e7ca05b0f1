// Format version 1 kept retained files and forecast history among the cached units. This copies them into the store.
// Each step is whole or undone, so after a kill it can simply run again.

import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { digestOfFile } from "../digest.js";
import type { ForecastHistory } from "../forecast/history-stages.js";
import { storeActuals, storeForecasts } from "../forecast/stored-history.js";
import { ROW_KINDS, type RowKind } from "../formats/store/row-kinds.js";
import { updateSample } from "../formats/store/same-source.js";
import { storeFiles } from "../formats/store/stored-files.js";
import { linkOrCopy } from "../runner/file-system.js";
import { readJson, writeJsonDurably } from "../runner/json-file.js";
import { lineageOf } from "../runner/lineage.js";
import { BUILD_RECORD, type Build, currentBuild, readCurrentBuild } from "../runner/manifest.js";
import { statePath, storePath } from "../runner/output-folder.js";
import type { RunRecord } from "../runner/run-record.js";
import type { Stage } from "../runner/stage.js";
import { readSources, writeSources } from "../runner/store.js";
import { readEntries } from "../runner/store-entries.js";
import type { FinishedUnit } from "../runner/unit.js";
import { describeUnit, keepUnit, openStage, readStage, readUnits } from "../runner/work.js";
import { readRows, readSql, setVariables, withDatabase, writeParquet } from "../tables/database.js";
import { type Query, queriesIn } from "../tables/query.js";
import { HISTORIES, madeWith } from "./made-with.js";
import { type Settings, settingsSchema } from "./settings.js";

/** The stages that read raw files in version 1, by format. */
const INGESTS: Record<string, Record<string, RowKind>> = {
  "google-2011": {
    ingest_task_events: ROW_KINDS.task_events,
    ingest_job_events: ROW_KINDS.job_events,
    ingest_task_usage: ROW_KINDS.task_usage,
    ingest_machine_events: ROW_KINDS.machine_events,
  },
  slurm: { ingest_sacct: ROW_KINDS.attempts },
  swf: { ingest_swf: ROW_KINDS.attempts },
  "alibaba-2018": { ingest_batch_task: ROW_KINDS.attempts, ingest_batch_instance: ROW_KINDS.instances },
  "task-table": { ingest_task_table: ROW_KINDS.attempts },
  series: { series: ROW_KINDS.series },
  "machine-table": { ingest_machine_table: ROW_KINDS.usage },
  "alibaba-2018-usage": { ingest_alibaba: ROW_KINDS.usage },
  dux: { ingest_dux: ROW_KINDS.usage },
};

const VIEWS_SCRIPT =
  /^-- Open with.*\n-- The paths.*\n(CREATE OR REPLACE VIEW .*\nCOMMENT ON VIEW .*\n)*\n?$/;

/** What a folder holds of one format. A forced run that failed leaves two. */
interface Past {
  out: string;
  scratch: string;
  format: string;
  /** Its runs, the newest first. */
  records: RunRecord[];
  /** The current build, if that is of this format. */
  build?: Build;
}

const formatIn = (settings: object | null | undefined): string | undefined =>
  (settings as Settings | null)?.source.format;

/** `stages` are those of the run that finds the folder. */
export async function migrateVersion1(out: string, stages: Stage[], scratch: string): Promise<void> {
  const build = readCurrentBuild(out);
  const records = readRecords(out);
  const formats = [...records, ...(build ? [build] : [])].map(({ settings }) => formatIn(settings)!);
  // The format of the last run goes in last, and so is the one in use.
  for (const format of [...new Set(formats)].reverse()) {
    const own = records.filter(({ settings }) => formatIn(settings) === format);
    const past = {
      out,
      scratch,
      format,
      records: own,
      build: formatIn(build?.settings) === format ? build : undefined,
    };
    const path = own[0]?.source ?? "";
    writeSources(out, [
      { name: format, format, path },
      ...readSources(out).filter(({ name }) => name !== format),
    ]);
    await migrateFiles(past, path);
    for (const history of HISTORIES) await migrateHistory(past, history);
  }
  if (build) await recordBuild(out, build, stages);
  // Their units were runs, which the next plan would report as removed.
  for (const { forecasts } of HISTORIES) openStage(out, forecasts.name);
}

const hasFinished = ({ stages }: RunRecord, stage?: string): boolean =>
  stages.some(({ name, status }) => name === (stage ?? name) && ["ran", "up_to_date"].includes(status));

function readRecords(out: string): RunRecord[] {
  const folder = join(out, "runs");
  return readdirSync(folder)
    .filter((name) => /^\d{8}T.*Z-\d+\.json$/.test(name))
    .sort()
    .reverse()
    .flatMap((name) => readJson<RunRecord>(join(folder, name)) ?? [])
    .filter((record) => record.settings && hasFinished(record));
}

/** Of the last run that finished the stage. A run that changed no table left the manifest as it was. */
function settingsOf({ records, build }: Past, stage: string): Settings | undefined {
  return settingsSchema.safeParse(
    records.find((record) => hasFinished(record, stage))?.settings ?? build?.settings,
  ).data;
}

async function migrateFiles(past: Past, path: string): Promise<void> {
  const { out, format, scratch } = past;
  const folder = storePath(out, format);
  for (const [stage, kind] of Object.entries(INGESTS[format]!)) {
    const units: FinishedUnit[] = [];
    for (const unit of readUnits(out, stage).values())
      if (unit.source) units.push(await converted(unit, past));
    if (units.length === 0) continue;
    const { span, sample } = kind;
    const settings = settingsOf(past, stage);
    if (sample && settings)
      await updateSample({ folder, path }, { name: stage, kind }, units, settings, { scratch });
    if (span && settings?.source.retain)
      await storeFiles(folder, readEntries(folder, stage), units, { spanSql: span, source: path });
  }
}

/** By a stage's dataset in version 1, the query that makes what today's stages read for it, and whether they read both. */
function conversionOf(stage: string, dataset: string): { query: Query; isAdded?: boolean } | undefined {
  const sql = queriesIn("pipeline/version-1");
  if (stage === "ingest_task_usage" && dataset === "machine_parts")
    return { query: queriesIn("formats/google-2011").table("task_usage/usage_totals"), isAdded: true };
  return {
    listed_runs: { query: sql.table("listed_attempts") },
    // Google's sums say more than the events that are made of them.
    task_parts: { query: sql.table("transitions"), isAdded: true },
    usage_parts: { query: sql.table("usage_parts") },
    instances: { query: sql.table("instances") },
  }[dataset];
}

/** The cached unit with today's datasets, for the case that its file is gone. It still counts as read by older code. */
async function converted(unit: FinishedUnit, { out, scratch }: Past): Promise<FinishedUnit> {
  const { stage, folder: origin, files, ...record } = unit;
  const datasetOf = (file: string): string => file.split(".")[0]!;
  if (record.task || !Object.keys(files).some((file) => conversionOf(stage, datasetOf(file)))) return unit;
  const folder = statePath(out, "staging", randomUUID());
  mkdirSync(folder, { recursive: true });
  for (const file of Object.keys(files)) {
    const dataset = datasetOf(file);
    const { query, isAdded } = conversionOf(stage, dataset) ?? {};
    if (!query || isAdded) linkOrCopy(join(origin, file), join(folder, file));
    if (!query) continue;
    const options = { views: { [dataset]: [join(origin, file)] }, variables: record.stamp.settings, scratch };
    await withDatabase(options, (db) =>
      writeParquet(db, readSql(db, query.file), join(folder, file.replace(dataset, query.name))),
    );
  }
  return keepUnit(out, await describeUnit(stage, folder, { ...record, task: "version 1" }));
}

async function migrateHistory(past: Past, history: ForecastHistory): Promise<void> {
  const { forecasts, actuals, table } = history;
  const { out, format, scratch, build } = past;
  const folder = storePath(out, format);
  const settings = settingsOf(past, forecasts.name);
  const then = settings && madeWith(history, settings);
  const runs = [...readUnits(out, forecasts.name).values()].filter(
    ({ stamp }) => stamp.settings.format === format,
  );

  // The published table has the actuals, and the forecasts too if the cache was deleted.
  const published = Object.keys(build?.stages[table] ?? {}).map((path) => join(currentBuild(out), path));
  if (published.length > 0 && published.every(existsSync)) {
    await withDatabase({ views: { history: published }, scratch }, async (db) => {
      async function unitOf(stage: string, key: string, sql: string): Promise<FinishedUnit> {
        const unitFolder = mkdtempSync(join(scratch, "history-"));
        await setVariables(db, { input_end: key });
        await writeParquet(
          db,
          readSql(db, `pipeline/version-1/${sql}.sql`),
          join(unitFolder, `${stage}.parquet`),
        );
        return describeUnit(stage, unitFolder, {
          key,
          stamp: { sql: {}, code: "", settings: {}, inputs: {} },
        });
      }
      for (const { input_end } of await readRows<{ input_end: string }>(
        db,
        readSql(db, "pipeline/version-1/read_ends.sql"),
      )) {
        if (!runs.some(({ key }) => key === input_end))
          runs.push(await unitOf(forecasts.name, input_end, "forecasts"));
      }
      const unit = await unitOf(actuals.name, "actuals", actuals.name);
      await storeActuals(folder, 1, unit, { settings: then?.actuals.settings ?? null, alike: [], scratch });
    });
  }
  for (const [index, run] of runs.sort((a, b) => (a.key < b.key ? -1 : 1)).entries())
    await storeForecasts(folder, index + 1, run, then?.forecasts.settings ?? null);
}

/** Gives the current build the record that version 1 did not write. Its tables are taken to agree with the cache. */
async function recordBuild(out: string, build: Build, stages: Stage[]): Promise<void> {
  const folder = currentBuild(out);
  const files = { ...build.files };
  const views = join(folder, "views.sql");
  // Version 1 kept no digest of it. With one that is not its own, a user's text is theirs.
  if (existsSync(views) && !VIEWS_SCRIPT.test(readFileSync(views, "utf8")))
    files["views.sql"] = { digest: "" };
  for (const path of [...Object.keys(files), "manifest.json", "views.sql"]) {
    const stat = statSync(join(folder, path), { throwIfNoEntry: false });
    const digest = stat && (await digestOfFile(join(folder, path)));
    if (stat && digest === (files[path]?.digest ?? digest))
      files[path] = { digest: digest!, bytes: stat.size, modifiedMs: stat.mtimeMs };
  }
  const built = new Map<string, FinishedUnit[]>();
  for (const { name } of stages) {
    const units = readStage(out, name);
    if (units) built.set(name, units);
  }
  const lineage = lineageOf(stages, built, new Map(), build.settings);
  writeJsonDurably(join(folder, BUILD_RECORD), {
    ...build,
    store: formatIn(build.settings),
    lineage,
    files,
  } satisfies Build);
}
