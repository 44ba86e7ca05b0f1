import { totalmem } from "node:os";
import { resolve } from "node:path";
import { readPackage } from "../package-root.js";
import { fullDisk, isDiskFull } from "../runner/disk.js";
import { type Executor, localExecutor } from "../runner/executor.js";
import type { RunRequest } from "../runner/publish.js";
import { type RunObserver, runStages } from "../runner/run.js";
import { createRecorder, type RunFacts, type RunRecord } from "../runner/run-record.js";
import { slurmExecutor } from "../runner/slurm/executor.js";
import type { Stage } from "../runner/stage.js";
import { version as duckdbVersion } from "../tables/duckdb.js";
import { loadPipeline, type Overrides, originOf, type Pipeline } from "./load-pipeline.js";
import { savedModelStages } from "./saved-stages.js";
import type { Settings } from "./settings.js";
import { stagesOf } from "./stages.js";
import { viewsScript } from "./views-script.js";

export interface Selection {
  /** Selectors such as `x`, `x+` and `+x`. Without any, every stage. */
  select?: string[];
  force?: boolean;
}

export interface RunOptions extends Overrides, Selection {
  /** An output folder whose saved models stand in for training. */
  models?: string;
  observer?: Partial<RunObserver>;
  /** Called once the settings are read. The signal that it returns stops the run. */
  abortWith?(settings: Settings): AbortSignal | undefined;
  executor?: Executor;
}

/** Enough for a batch without spilling, and under 4 GB in all on two cores. */
const MEMORY_MB_PER_WORKER = 1250;

export function requestOf(
  pipeline: Pipeline,
  stages: Stage[],
  { select = [], force = false }: Selection,
): RunRequest {
  const { out } = pipeline;
  return {
    stages,
    out,
    origin: originOf(pipeline),
    source: { format: pipeline.settings.source.format, path: pipeline.source },
    migrate: async (scratch) => (await import("./migrate.js")).migrateVersion1(out, stages, scratch),
    viewsOf: (tables) => viewsScript(out, tables),
    select,
    force,
  };
}

/** Runs a pipeline file, and leaves a record of the run wherever its output folder is known. */
export async function runPipeline(
  file: string,
  options: RunOptions,
): Promise<{ pipeline: Pipeline; record: RunRecord }> {
  const versions = { tracecast: readPackage().version, node: process.versions.node, duckdb: duckdbVersion() };
  const facts: RunFacts = { pipeline: resolve(file), source: null, settings: null, versions };
  let recorder = options.out === undefined ? undefined : createRecorder(resolve(options.out), facts);
  const written: string[] = [];
  try {
    const pipeline = loadPipeline(file, options);
    const { settings, source, out } = pipeline;
    Object.assign(facts, { pipeline: pipeline.file, source, settings });
    written.push(out, ...(pipeline.spillFolder ? [pipeline.spillFolder] : []));
    recorder ??= createRecorder(out, facts);
    const stages = options.models ? savedModelStages(pipeline, resolve(options.models)) : stagesOf(pipeline);
    await runLoaded(pipeline, stages, options, recorder);
    return { pipeline, record: recorder.finish() };
  } catch (thrown) {
    const error = isDiskFull(thrown) ? fullDisk(written) : thrown;
    try {
      recorder?.finish(error);
    } catch {
      // A folder that is full, or is not ours, takes no record. The first error says why.
    }
    throw error;
  }
}

/** Runs the stages of a pipeline that has been read. */
export function runLoaded(
  pipeline: Pipeline,
  stages: Stage[],
  options: RunOptions,
  recorder: Partial<RunObserver> = {},
): Promise<void> {
  const { settings } = pipeline;
  return runStages(requestOf(pipeline, stages, options), {
    executor: options.executor ?? executorOf(pipeline),
    observer: toAll([recorder, options.observer ?? {}]),
    spillFolder: pipeline.spillFolder,
    reserveMb: settings.limits.min_free_mb,
    signal: options.abortWith?.(settings),
  });
}

function executorOf({ settings, spillFolder }: Pipeline): Executor {
  const local = localExecutor(settings.workers, memoryMbOf(settings));
  return settings.executor === "slurm" ? slurmExecutor(settings.slurm, local, spillFolder) : local;
}

function memoryMbOf({ limits, workers }: Settings): number {
  const machineMb = Math.min(totalmem(), process.constrainedMemory() || Infinity) / 1e6;
  return limits.memory_mb ?? Math.min(MEMORY_MB_PER_WORKER * workers, Math.floor(machineMb / 2));
}

function toAll(observers: Partial<RunObserver>[]): RunObserver {
  const events = ["onStart", "onWork", "onProgress", "onStage", "onWarning"] as const;
  const tell = (event: keyof RunObserver, args: unknown[]): void => {
    for (const { [event]: listener } of observers) if (listener) Reflect.apply(listener, undefined, args);
  };
  return Object.fromEntries(
    events.map((event) => [event, (...args: unknown[]) => tell(event, args)]),
  ) as Record<keyof RunObserver, () => void>;
}
