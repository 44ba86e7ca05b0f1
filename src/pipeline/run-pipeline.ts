import { existsSync } from "node:fs";
import { totalmem } from "node:os";
import { relative, resolve } from "node:path";
import { TracecastError } from "../errors.js";
import { kernelBuild } from "../models/network/kernel-build.js";
import { readPackage } from "../package-root.js";
import { requireLender } from "../runner/borrow.js";
import { fullDisk, isDiskFull } from "../runner/disk.js";
import { type Executor, localExecutor } from "../runner/executor.js";
import type { RunRequest } from "../runner/request.js";
import { type RunObserver, runStages } from "../runner/run.js";
import {
  createRecorder,
  lastRecord,
  type Recorder,
  type RunFacts,
  type RunRecord,
} from "../runner/run-record.js";
import { slurmExecutor } from "../runner/slurm/executor.js";
import type { Stage } from "../runner/stage.js";
import program from "../start.cjs";
import { version as duckdbVersion } from "../tables/duckdb.js";
import { type Announcing, announceAlerts, announceRun } from "./announce.js";
import { manifestEntries } from "./catalogue.js";
import { DEFAULT_OUT, loadPipeline, type Overrides, originOf, type Pipeline } from "./load-pipeline.js";
import { savedModelStages } from "./saved-stages.js";
import type { Settings } from "./settings.js";
import { stagesOf } from "./stages.js";
import { viewsScript } from "./views-script.js";

export interface Selection {
  /** Selectors such as `x`, `x+` and `+x`. Without any, every stage. */
  select?: string[];
  force?: boolean;
  /** An output folder whose finished work and store are copied, where they fit. */
  from?: string;
}

export interface RunOptions extends Overrides, Selection {
  /** An output folder whose saved models stand in for training. */
  models?: string;
  observer?: Partial<RunObserver>;
  /** Called once the settings are read. The signal that it returns stops the run. */
  abortWith?(settings: Settings): AbortSignal | undefined;
  executor?: Executor;
  /** Takes the alerts that are sent to standard output. */
  print?(text: string): void;
}

/** Enough for a batch without spilling, and under 4 GB in all on two cores. */
const MEMORY_MB_PER_WORKER = 1250;

export function requestOf(
  pipeline: Pipeline,
  stages: Stage[],
  { select = [], force = false, from }: Selection,
): RunRequest {
  const { out } = pipeline;
  return {
    stages,
    file: pipeline.file,
    out,
    from: from && resolve(from),
    describe: manifestEntries(stages),
    origin: originOf(pipeline),
    source: { format: pipeline.settings.source.format, path: pipeline.source },
    migrate: async (scratch) => (await import("./migrate.js")).migrateVersion1(out, stages, scratch),
    viewsOf: (root, tables) => viewsScript(out, root, tables),
    select,
    force,
  };
}

const stagesFor = (pipeline: Pipeline, models?: string): Promise<Stage[]> =>
  models ? savedModelStages(pipeline, resolve(models)) : stagesOf(pipeline);

/** What a run would be asked. Without a pipeline, it is the output folder's last run with these changes. */
export async function requestFor(file: string | undefined, options: RunOptions): Promise<RunRequest> {
  const pipeline = file === undefined ? undefined : loadPipeline(file, options);
  if (pipeline) {
    if (options.from) requireLender(pipeline.out, resolve(options.from));
    return requestOf(pipeline, await stagesFor(pipeline, options.models), options);
  }
  const out = resolve(options.out ?? DEFAULT_OUT);
  const last = lastRecord(out);
  if (!last)
    throw new TracecastError(
      "usage",
      `Nothing has run in ${out}. Name a pipeline, or its folder with --out.`,
    );
  const { source, set = [], models, ...places } = last.options ?? { source: last.source! };
  // A folder that was copied or moved with its pipeline goes by the one beside it.
  const moved = (path: string): string => resolve(out, relative(places.out ?? out, path));
  const follow = existsSync(moved(last.pipeline)) ? moved : (path: string): string => path;
  const [lastFile, cwd] = [follow(last.pipeline), follow(places.cwd ?? resolve("."))];
  if (!existsSync(lastFile))
    throw new TracecastError("usage", `${out} was made by ${lastFile}, which is gone. Name the pipeline.`);
  return requestFor(lastFile, {
    ...options,
    out,
    cwd,
    source: options.source ? resolve(options.source) : source,
    set: [...set, ...(options.set ?? [])],
    models: models && resolve(cwd, models),
  });
}

/** Runs a pipeline file, and leaves a record of the run wherever its output folder is known. */
export async function runPipeline(
  file: string,
  options: RunOptions,
): Promise<{ pipeline: Pipeline; record: RunRecord }> {
  const versions = {
    tracecast: readPackage().version,
    node: process.versions.node,
    duckdb: duckdbVersion(),
    kernel: kernelBuild().name,
  };
  const { source, set, from, models } = options;
  const given = { cwd: process.cwd(), source, set, from, models };
  const facts: RunFacts = { pipeline: resolve(file), source: null, settings: null, options: given, versions };
  const recorderIn = (out: string): Recorder => {
    // Not even a record goes into the lender.
    if (from) requireLender(out, resolve(from));
    return createRecorder(out, facts);
  };
  let recorder = options.out === undefined ? undefined : recorderIn(resolve(options.out));
  const written: string[] = [];
  const startedMs = Date.now();
  const announcing: Announcing = {
    file,
    out: resolve(options.out ?? DEFAULT_OUT),
    isTrial: Boolean(from || models),
    warn: (warning) => toAll([recorder ?? {}, options.observer ?? {}]).onWarning(warning),
  };
  const isWhole = !options.select?.length;
  try {
    const pipeline = loadPipeline(file, options);
    const { settings, out } = pipeline;
    Object.assign(announcing, { settings, out });
    Object.assign(facts, {
      pipeline: pipeline.file,
      source: pipeline.source,
      settings,
      options: { ...given, out },
    });
    written.push(out, ...(pipeline.spillFolder ? [pipeline.spillFolder] : []));
    recorder ??= recorderIn(out);
    const stages = await stagesFor(pipeline, models);
    await runLoaded(pipeline, stages, options, recorder, announcing);
    if (isWhole) await announceRun(announcing, { startedMs, ownsFolder: true });
    return { pipeline, record: recorder.finish() };
  } catch (thrown) {
    const error = isDiskFull(thrown) ? fullDisk(written) : thrown;
    let ownsFolder = false;
    try {
      ownsFolder = recorder?.finish(error) !== undefined;
    } catch {
      // A folder that is full, or is not ours, takes no record. The first error says why.
    }
    if (isWhole) await announceRun(announcing, { startedMs, error, ownsFolder });
    throw error;
  }
}

/** Runs the stages of a pipeline that has been read. */
export function runLoaded(
  pipeline: Pipeline,
  stages: Stage[],
  options: RunOptions,
  recorder: Partial<RunObserver> = {},
  announcing?: Announcing,
): Promise<void> {
  const { settings } = pipeline;
  const signal = options.abortWith?.(settings);
  return runStages(requestOf(pipeline, stages, options), {
    executor: options.executor ?? executorOf(pipeline),
    observer: toAll([recorder, options.observer ?? {}]),
    spillFolder: pipeline.spillFolder,
    reserveMb: settings.limits.min_free_mb,
    signal,
    async onPublished(ran, { folder }) {
      if (announcing && ran.has("alerts"))
        await announceAlerts(announcing, { store: folder, print: options.print, signal });
    },
  });
}

function executorOf({ settings, spillFolder }: Pipeline): Executor {
  const local = localExecutor(settings.workers, memoryMbOf(settings));
  return settings.executor === "slurm" ? slurmExecutor(settings.slurm, local, spillFolder) : local;
}

function memoryMbOf({ limits, workers }: Settings): number {
  const machineMb =
    Math.min(totalmem(), process.constrainedMemory() || Infinity, program.addressSpace() / 2) / 1e6;
  return limits.memory_mb ?? Math.min(MEMORY_MB_PER_WORKER * workers, Math.floor(machineMb / 2));
}

function toAll(observers: Partial<RunObserver>[]): RunObserver {
  const events = ["onStart", "onWork", "onProgress", "onStage", "onWait", "onWarning"] as const;
  const tell = (event: keyof RunObserver, args: unknown[]): void => {
    for (const { [event]: listener } of observers) if (listener) Reflect.apply(listener, undefined, args);
  };
  return Object.fromEntries(
    events.map((event) => [event, (...args: unknown[]) => tell(event, args)]),
  ) as Record<keyof RunObserver, () => void>;
}
