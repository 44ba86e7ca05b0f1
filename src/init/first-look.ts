import { statSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { TracecastError } from "../errors.js";
import { formatOf } from "../pipeline/formats.js";
import type { Pipeline } from "../pipeline/load-pipeline.js";
import { runLoaded } from "../pipeline/run-pipeline.js";
import { stagesOf } from "../pipeline/stages.js";
import { datasetsOf } from "../runner/datasets.js";
import { readStage } from "../runner/work.js";
import { findGoogleTables } from "../sources/google-2011.js";
import { readRows, readSql, withDatabase } from "../tables/database.js";

export interface Look {
  /** What was read, in a sentence. */
  found?: string;
  /** What a run will compute. */
  results: string[];
  notices: string[];
  /** Why the file cannot be read as things stand. */
  problem?: string;
  /** Too short for hourly forecasts. */
  is_short?: boolean;
  is_percent?: boolean;
}

/** A larger input is not tried, since `init` should answer at once. */
const MOST_BYTES = 50e6;
/** Two and a half days of Google's trace. */
const FEW_PARTS = 43;
const USUAL_RESULTS = {
  runs: ["request series and their forecasts", "straggler labels, where jobs have several tasks"],
  usage: ["a forecast for each machine, and a list of hot and idle ones"],
  series: ["backtested forecasts, and the capacity to provision"],
};

/** Ingests the pipeline's source, which should be one file, in a scratch folder. `paths` are the files that that reads. */
export async function firstLook(pipeline: Pipeline, paths: string[]): Promise<Look> {
  const { rows } = formatOf(pipeline.settings.source.format);
  if (rows === "events") return googleLook(pipeline.source);
  const usual = { results: USUAL_RESULTS[rows], notices: [] };
  if (paths.reduce((bytes, path) => bytes + statSync(path).size, 0) > MOST_BYTES) return usual;

  const out = await mkdtemp(join(tmpdir(), "tracecast-init-"));
  try {
    const stages = stagesOf({ ...pipeline, out });
    const ingests = stages.filter(({ needs }) => needs.length === 0).map(({ name }) => name);
    const notices: string[] = [];
    await runLoaded({ ...pipeline, out }, stages, {
      select: rows === "runs" ? ["+source_files"] : ingests,
      observer: { onStage: (stage) => notices.push(...stage.notices) },
    });
    const views = datasetsOf(ingests.flatMap((name) => readStage(out, name)!));
    const [look] = await withDatabase({ views }, (db) => readRows<Look>(db, readSql(`init/${rows}.sql`)));
    return { ...look!, notices };
  } catch (error) {
    if (!(error instanceof TracecastError && error.fault === "input")) throw error;
    return { ...usual, problem: error.message };
  } finally {
    await rm(out, { recursive: true, force: true });
  }
}

function googleLook(source: string): Look {
  const tables = findGoogleTables(source);
  return {
    found: `Its parts: ${tables.map(({ name, files }) => `${files.length} of ${name}`).join(", ")}.`,
    results: ["request series and forecasts of cpu and memory", "straggler labels"],
    notices: tables.flatMap(({ name, files, whenAbsent }) =>
      files.length === 0 && whenAbsent ? `The source has no ${name}: ${whenAbsent}.` : [],
    ),
    is_short: tables[0]!.files.length < FEW_PARTS,
  };
}
