import { statSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { TracecastError } from "../errors.js";
import type { Preview } from "../formats/format.js";
import type { Pipeline } from "../pipeline/load-pipeline.js";
import { runLoaded } from "../pipeline/run-pipeline.js";
import { stagesOf } from "../pipeline/stages.js";
import { datasetsOf } from "../runner/datasets.js";
import { readStage } from "../runner/work.js";
import { queryRows } from "../tables/database.js";

/** A larger input is not tried, since `init` should answer at once. */
const MOST_BYTES = 50e6;
const USUAL_RESULTS = {
  jobs: [
    "load, waits and waste, with forecasts and an outlook",
    "request series and their forecasts",
    "straggler labels, where jobs have several tasks",
  ],
  usage: ["a forecast for each machine, and a list of hot and idle ones"],
  series: ["backtested forecasts, and the capacity to provision"],
};

/** Ingests the pipeline's source, which should be one file, in a scratch folder. `paths` are the files that that reads. */
export async function previewOf(pipeline: Pipeline, paths: string[]): Promise<Preview> {
  const { init, jobs, usage } = pipeline.format;
  if (init.preview) return init.preview(pipeline.source);
  const rows = jobs ? "jobs" : usage ? "usage" : "series";
  const usual = { results: USUAL_RESULTS[rows], notices: [] };
  if (paths.reduce((bytes, path) => bytes + statSync(path).size, 0) > MOST_BYTES) return usual;

  const out = await mkdtemp(join(tmpdir(), "tracecast-init-"));
  try {
    const stages = await stagesOf({ ...pipeline, out });
    const ingests = stages.filter(({ needs }) => needs.length === 0).map(({ name }) => name);
    const notices: string[] = [];
    await runLoaded({ ...pipeline, out }, stages, {
      select: rows === "jobs" ? ["+source_files"] : ingests,
      observer: { onStage: (stage) => notices.push(...stage.notices) },
    });
    const views = datasetsOf(ingests.flatMap((name) => readStage(out, name)!));
    const [found] = await queryRows<Preview>(`init/${rows}.sql`, { views });
    return { ...found!, notices };
  } catch (error) {
    if (!(error instanceof TracecastError && error.fault === "input")) throw error;
    return { ...usual, problem: error.message };
  } finally {
    await rm(out, { recursive: true, force: true });
  }
}
