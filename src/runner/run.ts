import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { digestOf } from "../digest.js";
import { messageOf, TracecastError } from "../errors.js";
import { datasetsOf } from "./datasets.js";
import type { Executor } from "./executor.js";
import { lockFolder } from "./lock.js";
import { claimFolder, clusterPath, statePath } from "./output-folder.js";
import { publish, readManifest } from "./publish.js";
import { runStage, type StageContext } from "./run-stage.js";
import { selectStages } from "./select.js";
import type { Stage } from "./stage.js";
import { resultOf, type StageResult } from "./stage-result.js";
import { createStamper } from "./stamp.js";
import { type RunRequest, unselectedInputs, upstreamOf } from "./status.js";
import { type FinishedUnit, removeAllBut } from "./work.js";

export interface RunObserver extends Pick<StageContext, "onWork" | "onProgress"> {
  /** The run holds the folder, and will go through these stages. */
  onStart(stages: string[]): void;
  onStage(result: StageResult): void;
}

export interface RunOptions {
  executor: Executor;
  observer: RunObserver;
  /** Where unpacked files and DuckDB's spills go, if not under the output folder. */
  spillFolder?: string;
  /** Disk space that has to stay free. */
  reserveMb: number;
  /** Stops the run at once, with the signal's reason as its error. */
  signal?: AbortSignal;
}

/**
 * Runs the selected stages that are stale, and publishes them together. A failed run replaces nothing
 * that a good run published; until there has been one, it publishes the stages that it did finish.
 */
export async function runStages(request: RunRequest, options: RunOptions): Promise<void> {
  const { stages, out, force } = request;
  const { executor, observer, spillFolder, reserveMb, signal = new AbortController().signal } = options;
  const selected = selectStages(stages, request.select);
  claimFolder(out);
  const held = readManifest(out);
  if (held?.from_good_run && held.kind !== request.origin.kind && !force) {
    throw new TracecastError(
      "usage",
      `${out} holds ${held.kind}, which ${request.origin.kind} would replace. Choose another --out, or run with --force.`,
    );
  }
  const unlock = await lockFolder(out);
  const built = new Map<string, FinishedUnit[]>();
  // Named after the output folder, so that the next run finds what a killed one left.
  const scratch = spillFolder
    ? join(spillFolder, `tracecast-${digestOf(out).slice(0, 12)}`)
    : statePath(out, "scratch");
  // What a cluster delivered is kept for the next run on one, until a run succeeds or changes its inputs elsewhere.
  const clearCluster = (): void => rmSync(clusterPath(out), { recursive: true, force: true, maxRetries: 5 });
  const clearUnfinished = (): void => {
    for (const path of [statePath(out, "staging"), scratch]) {
      // After an abort, units may still be writing there. The next run clears what they add.
      try {
        rmSync(path, { recursive: true, force: true });
      } catch {}
    }
  };
  try {
    clearUnfinished();
    observer.onStart(stages.map(({ name }) => name).filter((name) => selected.has(name)));
    createScratch(scratch);
    const given = unselectedInputs(request, selected);
    if (executor.open) await unlessAborted(executor.open(out), signal);
    else clearCluster();
    const { onWork, onProgress } = observer;
    const stampOf = createStamper();
    const context = { out, scratch, reserveMb, force, executor, signal, stampOf, onWork, onProgress };
    const results = new Map<string, StageResult>();
    for (const stage of stages.filter(({ name }) => selected.has(name))) {
      const upstream = upstreamOf(stage, stages, new Map([...given, ...built]));
      const earlier = stage.isReview ? resultsBefore(stages, results, given) : undefined;
      const { units, result } = await unlessAborted(
        completeStage(stage, upstream, { ...context, earlier }),
        signal,
      );
      built.set(stage.name, units);
      results.set(stage.name, result);
      observer.onStage(result);
    }
    publish(request, built, true);
    clearCluster();
    removeAllBut(
      statePath(out, "work"),
      stages.map((stage) => stage.name),
    );
  } catch (error) {
    const hasTables = stages.some((stage) => stage.isTable && built.has(stage.name));
    if (hasTables && !signal.aborted && !readManifest(out)?.from_good_run) publish(request, built, false);
    throw error;
  } finally {
    await executor.close();
    clearUnfinished();
    unlock();
  }
}

/** A stage that the run left out counts as up to date, if it is built. */
function resultsBefore(
  stages: Stage[],
  results: Map<string, StageResult>,
  given: Map<string, FinishedUnit[]>,
): StageResult[] {
  return stages.flatMap((stage) => {
    const units = given.get(stage.name);
    return (
      results.get(stage.name) ??
      (units ? resultOf(stage, { units, reasons: [], performed: [], dropped: [] }, {}, 0) : [])
    );
  });
}

async function completeStage(
  stage: Stage,
  upstream: FinishedUnit[],
  context: StageContext,
): Promise<{ units: FinishedUnit[]; result: StageResult }> {
  const startedMs = Date.now();
  const run = await runStage(stage, upstream, context);
  const seen = [...upstream, ...run.units];
  const remarks = (await stage.inspect?.(seen, datasetsOf(seen))) ?? {};
  return { units: run.units, result: resultOf(stage, run, remarks, Date.now() - startedMs) };
}

function createScratch(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true });
  } catch (error) {
    throw new TracecastError("stage", `Cannot create the spill folder ${folder}: ${messageOf(error)}.`);
  }
}

function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}
