// What the package exports. docs/api.md describes it, and every later release keeps it.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { quotedIdentifier } from "@duckdb/node-api";
import type { Table } from "apache-arrow";
import { messageOf, TracecastError } from "./errors.js";
import { modelPath } from "./forecast/fits.js";
import { openPredictor, type SavedPredictor, savedMembers } from "./forecast/saved-predictor.js";
import { type Rows, withRows } from "./pipeline/in-memory.js";
import { behindWarnings, openOutput, queryWarnings, viewsFor } from "./pipeline/output.js";
import { runPipeline as runFile } from "./pipeline/run-pipeline.js";
import { readCurrentBuild } from "./runner/manifest.js";
import { checkFormat } from "./runner/output-folder.js";
import type { RunRecord } from "./runner/run-record.js";
import { readArrow } from "./tables/arrow.js";
import { withDatabase } from "./tables/database.js";

export { type RunRecord, type SavedPredictor, TracecastError };

export interface RunOptions {
  source?: string;
  out?: string;
  /** Settings by their dotted names, as in `{ "labels.multiplier": 2 }`. */
  set?: Record<string, unknown>;
  /** Stages, as `x`, `x+` or `+x`. */
  select?: string[];
  force?: boolean;
  /** An output folder whose finished work and store are borrowed. Nothing changes there. */
  from?: string;
  /** An output folder whose saved models stand in for training, as in `tracecast forecast`. */
  models?: string;
  /** Stops the run, which keeps its finished work. */
  signal?: AbortSignal;
}

/** Runs a pipeline file, or a bundled pipeline by name, and prints nothing. A failure throws a `TracecastError`. */
export async function runPipeline(pipeline: string, options: RunOptions = {}): Promise<RunRecord> {
  if (typeof pipeline !== "string") {
    throw new TracecastError(
      "usage",
      `runPipeline takes a pipeline's file or a bundled one's name. Give settings as its option set, as in runPipeline("slurm", { set: { time_zone: "UTC" } }).`,
    );
  }
  const { source, out, set = {}, select, force, from, models, signal } = options;
  const assignments = Object.entries(set).map(([key, value]) => `${key}=${JSON.stringify(value)}`);
  return (
    await runFile(pipeline, {
      source,
      out,
      set: assignments,
      select,
      force,
      from,
      models,
      abortWith: () => signal && interrupting(signal),
    })
  ).record;
}

/** The caller's signal, as the error that a run is stopped with. */
function interrupting(signal: AbortSignal): AbortSignal {
  const controller = new AbortController();
  const abort = (): void =>
    controller.abort(
      new TracecastError("SIGINT", "The run was aborted. Finished work is kept for the next."),
    );
  if (signal.aborted) abort();
  signal.addEventListener("abort", abort, { once: true });
  return controller.signal;
}

const RESULTS = [
  "forecasts",
  "backtests",
  "scores",
  "leaderboard",
  "cycles",
  "long_term",
  "skipped",
] as const;

const MACHINE_RESULTS = [
  "machine_peaks",
  "machine_peak_backtests",
  "machine_watchlist",
  "machine_sizing",
  "machine_forecasts",
] as const;

/** Forecasts and backtests rows of `unique_id, ds, y` as the pipeline `series` does, and keeps nothing on disk. */
export function forecast(
  rows: Rows,
  { horizon, set, signal }: Pick<RunOptions, "set" | "signal"> & { horizon?: number } = {},
): Promise<Record<(typeof RESULTS)[number], Table>> {
  const settings = { ...set, ...(horizon !== undefined && { "forecast.horizon": horizon }) };
  return tablesOfRows("series", rows, RESULTS, { set: settings, signal });
}

/** The same for rows of `machine_id, ts, cpu` and the pipeline `machines`. With `models`, saved ones stand in for training. */
export function forecastMachines(
  rows: Rows,
  { set, models, signal }: Pick<RunOptions, "set" | "models" | "signal"> = {},
): Promise<Record<(typeof MACHINE_RESULTS)[number], Table>> {
  return tablesOfRows("machines", rows, MACHINE_RESULTS, { set, models, signal });
}

function tablesOfRows<Name extends string>(
  pipeline: string,
  rows: Rows,
  names: readonly Name[],
  options: RunOptions,
): Promise<Record<Name, Table>> {
  return withRows(rows, async (source, out) => {
    const select = names.map((name) => `+${name}`);
    const { warnings, stages } = await runPipeline(pipeline, { ...options, source, out, select });
    [...warnings, ...stages.flatMap((stage) => stage.warnings)].forEach(warn);
    const tables = [];
    for (const name of names) tables.push([name, await readTable(out, name)]);
    return Object.fromEntries(tables);
  });
}

/** A whole published table, in memory. 64-bit integers come as `bigint`. */
export async function readTable(out: string, name: string): Promise<Table> {
  const output = openOutput(out, name);
  const table = await withDatabase({ views: { [name]: output.views[name]! } }, (db) =>
    readArrow(db, `FROM ${quotedIdentifier(name)}`),
  );
  return withWarnings(table, behindWarnings(output, [name]));
}

/** The result of DuckDB SQL in which each published table is a view. */
export async function queryTables(out: string, sql: string): Promise<Table> {
  const output = openOutput(out);
  const table = await withDatabase({ views: viewsFor(output, sql), runsUsersSql: true }, (db) =>
    readArrow(db, sql).catch((error: unknown) => {
      throw new TracecastError("usage", `The query failed: ${messageOf(error)}`);
    }),
  );
  return withWarnings(table, await queryWarnings(output, sql));
}

function withWarnings(table: Table, warnings: string[]): Table {
  warnings.forEach(warn);
  if (warnings.length > 0) table.schema.metadata.set("behind", warnings.join("\n"));
  return table;
}

const warn = (warning: string): void => process.emitWarning(warning, "TracecastWarning");

/** `auto`, or a model that a run trained on a series. The table `models` lists those. */
export async function loadPredictor(out: string, uniqueId: string, model = "auto"): Promise<SavedPredictor> {
  checkFormat(out);
  const { stages = {}, behind = {} } = readCurrentBuild(out) ?? {};
  const members = await savedMembers(out, uniqueId, model);
  const files = members.map((member) => join(modelPath(uniqueId, member.model), "predictor.json"));
  const savers = Object.keys(stages).filter((stage) => files.some((file) => file in stages[stage]!));
  behindWarnings({ behind }, [
    ...savers,
    ...(model === "auto" ? ["weights", "error_quantiles"] : []),
  ]).forEach(warn);
  if (files.length > 0 && files.every((file) => existsSync(join(out, file))))
    return openPredictor(out, uniqueId, model, members);
  const advice =
    model === "auto" && members.length > 0
      ? "Its members learn the series in parts: apply it with runPipeline's option models"
      : "The table models lists those with a path";
  throw new TracecastError(
    "usage",
    `${out} has no saved model ${model} for the series "${uniqueId}". ${advice}.`,
  );
}
