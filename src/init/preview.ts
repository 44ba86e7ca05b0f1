import { mkdirSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { TracecastError } from "../errors.js";
import { headLines } from "../files/file-head.js";
import type { FoundFile } from "../files/find-files.js";
import type { Preview } from "../formats/format.js";
import { loadPipeline, type Pipeline } from "../pipeline/load-pipeline.js";
import { requestOf, runLoaded } from "../pipeline/run-pipeline.js";
import { stagesOf } from "../pipeline/stages.js";
import { datasetsOf } from "../runner/datasets.js";
import type { Stage } from "../runner/stage.js";
import { stageStatuses } from "../runner/status.js";
import { readStage } from "../runner/work.js";
import { queryRows } from "../tables/database.js";
import type { Source } from "./recognise.js";

/** No more is tried, since `init` should answer at once. */
const MOST = { bytes: 50e6, files: 24 };
const SURELY_ENOUGH_S = 4 * 86_400;
const KINDS = {
  jobs: {
    stages: ["source_files", "attempts"],
    planning: "folds",
    tables: "+requests_hourly",
    results: [
      "load, waits and waste, with forecasts and an outlook",
      "request series and their forecasts",
      "straggler labels, where jobs have several tasks",
    ],
  },
  usage: {
    stages: ["machine_usage", "misfits"],
    planning: "machine_skipped",
    tables: "+machine_usage",
    results: ["a forecast and a size for each machine, and a list of hot and idle ones"],
  },
  series: {
    stages: ["series"],
    planning: "folds",
    tables: "series",
    results: ["backtested forecasts, and the capacity to provision"],
  },
};

export interface Tried extends Preview {
  /** Completes "In", where only some of the source was read. */
  part?: string;
  /** Why nothing can be forecast yet, and what to select meanwhile. */
  waiting?: { reason: string; select: string };
  /** Its settings as a run takes them. */
  pipeline: Pipeline;
}

const bytesOf = (paths: string[]): number =>
  paths.reduce((bytes, path) => bytes + (statSync(path, { throwIfNoEntry: false })?.size ?? 0), 0);

/** Puts as much of a large source as can be tried in `folder`. Of a file that cannot be cut, that is nothing. */
function partOf(
  files: FoundFile[],
  folder: string,
  encoding?: unknown,
): { source: string; part: string } | undefined {
  const first = files
    .slice(0, MOST.files)
    .filter((_, count) => bytesOf(files.slice(0, count + 1).map(({ path }) => path)) <= MOST.bytes);
  mkdirSync(folder);
  for (const { name, path } of first) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    symlinkSync(path, join(folder, name));
  }
  if (first.length > 0) return { source: folder, part: `the first ${first.length} files` };
  const name = basename(files[0]!.path);
  if (encoding || /\.(parquet|pq|json)$/i.test(name)) return undefined;
  const source = join(folder, name.replace(/\.gz$/, ""));
  writeFileSync(source, `${headLines(files[0]!.path).slice(0, -1).join("\n")}\n`);
  return { source, part: `the first lines of ${name}` };
}

async function whyNoForecast(
  pipeline: Pipeline,
  stages: Stage[],
  planning: string,
): Promise<string | undefined> {
  try {
    await runLoaded(pipeline, stages, { select: [`+${planning}`] });
  } catch (error) {
    if (error instanceof TracecastError && /^No horizon/.test(error.message)) return error.message;
    throw error;
  }
  const statuses = await stageStatuses(requestOf(pipeline, stages, {}));
  return statuses
    .flatMap(({ reasons }) => reasons)
    .flatMap((reason) => /^would fail: (.*)/s.exec(reason)?.[1] ?? [])[0];
}

/** Runs a draft in a scratch folder, as far as the first tables that all else is made of. */
export async function tryDraft(draft: string, { files = [], tried = [] }: Source): Promise<Tried> {
  const scratch = await mkdtemp(join(tmpdir(), "tracecast-init-"));
  const [file, out] = [join(scratch, "pipeline.yaml"), join(scratch, "out")];
  let stoodFor = (message: string): string => message.replace(`${file}: `, "");
  try {
    writeFileSync(file, draft);
    const pipeline = loadPipeline(file, { out });
    const { init, jobs, usage } = pipeline.format;
    if (init.preview) return { ...init.preview(pipeline.source), pipeline };
    const kind = jobs ? "jobs" : usage ? "usage" : "series";
    const isLarge =
      files.length > MOST.files || bytesOf([...tried, ...files.map(({ path }) => path)]) > MOST.bytes;
    const some =
      isLarge && files[0]
        ? partOf(files, join(scratch, "source"), pipeline.settings.source.encoding)
        : undefined;
    if (isLarge && !some)
      return {
        results: KINDS[kind].results,
        notices: ["The source is too large to be tried here."],
        pipeline,
      };
    if (some) stoodFor = (message) => message.replaceAll(some.source, pipeline.source);

    const run = { ...pipeline, source: some?.source ?? pipeline.source };
    const stages = await stagesOf(run);
    const notices: string[] = [];
    await runLoaded(run, stages, {
      select: KINDS[kind].stages.map((name) => `+${name}`),
      observer: { onStage: (stage) => notices.push(...(stage.warnings ?? []), ...stage.notices) },
    });
    const views = datasetsOf(stages.flatMap(({ name }) => readStage(out, name) ?? []));
    const variables = { time_zone: pipeline.settings.time_zone };
    const [found] = await queryRows<Preview>(`init/${kind}.sql`, { views, variables });
    const mayBeShort =
      !some &&
      (kind === "series" || found!.span_s! < SURELY_ENOUGH_S) &&
      !(found!.is_short && pipeline.settings.forecast.grain !== "5min");
    const reason = mayBeShort && (await whyNoForecast(run, stages, KINDS[kind].planning));
    const waiting = reason ? { reason, select: KINDS[kind].tables } : undefined;
    return { ...found!, notices, part: some?.part, waiting, pipeline };
  } catch (error) {
    throw error instanceof TracecastError ? new TracecastError(error.fault, stoodFor(error.message)) : error;
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
