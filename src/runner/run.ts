import { mkdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { digestOf } from "../digest.js";
import { messageOf, TracecastError } from "../errors.js";
import { borrowStore } from "./borrow.js";
import { datasetsOf } from "./datasets.js";
import type { Executor } from "./executor.js";
import { requireSymbolicLinks } from "./file-system.js";
import { lockFolder } from "./lock.js";
import { readCurrentBuild } from "./manifest.js";
import {
  checkFormat,
  claimFolder,
  clusterPath,
  FORMAT_VERSION,
  statePath,
  writeFormat,
} from "./output-folder.js";
import type { StageContext } from "./perform-units.js";
import { publish } from "./publish.js";
import { settleNames } from "./published-names.js";
import type { RunRequest } from "./request.js";
import { runStage } from "./run-stage.js";
import { descendants, selectStages, stagesToRun } from "./select.js";
import type { Stage } from "./stage.js";
import { resultOf } from "./stage-result.js";
import { createStamper } from "./stamp.js";
import { NOT_PUBLISHED, stageStatuses, unselectedInputs, upstreamOf } from "./status.js";
import { findStore, newStore, OtherSource, readSources, type Store, useStore } from "./store.js";
import type { FinishedUnit, StageResult } from "./unit.js";
import { removeAllBut } from "./work.js";

export interface RunObserver extends Pick<StageContext, "onWork" | "onProgress" | "onWarning"> {
  /** The run holds the folder, and will go through these stages. */
  onStart(stages: string[]): void;
  onStage(result: StageResult): void;
  onWait(message: string): void;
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
  /** Called once these stages are published, while the run still holds the folder. */
  onPublished?(stages: Set<string>, store: Store): Promise<void>;
}

/**
 * Runs the selected stages that are stale, and publishes them together. A failed run replaces nothing
 * that a good run published; until there has been one, it publishes the stages that it did finish.
 */
export async function runStages(request: RunRequest, options: RunOptions): Promise<void> {
  const { stages, out, from, force } = request;
  const { executor, observer, spillFolder, reserveMb, signal = new AbortController().signal } = options;
  const forced = new Set([...selectStages(stages, request.select)].filter(() => force));
  claimFolder(out);
  const unlock = await lockFolder(out);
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
    requireSameInput(request);
    clearUnfinished();
    requireSymbolicLinks(out);
    const selected = stagesToRun(request);
    observer.onStart(stages.map(({ name }) => name).filter((name) => selected.has(name)));
    createScratch(scratch);
    const format = checkFormat(out)!;
    if (format.version < FORMAT_VERSION) {
      await request.migrate(scratch);
      writeFormat(out, { ...format, version: FORMAT_VERSION });
    }
    await settleNames(out);
    if (from) await borrowStore(out, from, request.source);
    if (executor.open) await unlessAborted(executor.open(out, observer.onWait), signal);
    else clearCluster();
    const context = {
      ...observer,
      out,
      scratch,
      from,
      reserveMb,
      forced,
      executor,
      signal,
      stampOf: createStamper(),
    };
    const runOn = async (store: Store): Promise<void> => {
      await runSelected(request, selected, { ...context, store });
      await options.onPublished?.(selected, store);
    };
    await runOn(findStore(out, request.source)).catch((error: unknown) => {
      if (!(error instanceof OtherSource && force)) throw error;
      observer.onWarning(
        `The input is another source's. ${findStore(out, request.source).folder} is kept aside.`,
      );
      return runOn(newStore(out, request.source));
    });
    clearCluster();
    removeAllBut(
      statePath(out, "work"),
      stages.map((stage) => stage.name),
    );
  } finally {
    await executor.close();
    clearUnfinished();
    unlock();
  }
}

/** Without --force, a run replaces no tables of another kind of pipeline, or of another source in the store. */
function requireSameInput({ out, origin, source, force }: RunRequest): void {
  const held = readCurrentBuild(out);
  if (force || !held?.from_good_run) return;
  if (held.kind !== origin.kind) {
    throw new TracecastError(
      "usage",
      `${out} holds ${held.kind}, which ${origin.kind} would replace. Choose another --out, or run with --force.`,
    );
  }
  const other = readSources(out).find(({ name }) => name === held.store);
  if (other && other.name !== findStore(out, source).name) {
    throw new TracecastError(
      "usage",
      `${out} holds the results of ${other.path}, and ${source.path} is another source. Choose another --out, or run with --force to go on from what is stored of this one.`,
    );
  }
}

async function runSelected(
  request: RunRequest,
  selected: Set<string>,
  context: Omit<StageContext, "areUpToDate"> & RunObserver,
): Promise<void> {
  const { stages, out } = request;
  const { store, signal } = context;
  useStore(out, store, request.source.format);
  const given = unselectedInputs(request, selected);
  const built = new Map<string, FinishedUnit[]>();
  const results = new Map<string, StageResult>();
  const areUpToDate = async (names: string[]): Promise<boolean> =>
    given.size === 0 || isFresh(request, names);
  const publishAs = async (isGood: boolean): Promise<void> => {
    for (const warning of await publish(request, { built, given, store: store.name, isGood }))
      context.onWarning(warning);
  };
  try {
    for (const stage of stages.filter(({ name }) => selected.has(name))) {
      const upstream = upstreamOf(stage, stages, new Map([...given, ...built]));
      const earlier = stage.isReview ? resultsBefore(stages, results, given) : undefined;
      const { units, result } = await unlessAborted(
        completeStage(stage, upstream, { ...context, earlier, areUpToDate }),
        signal,
      );
      built.set(stage.name, units);
      results.set(stage.name, result);
      context.onStage(result);
    }
  } catch (error) {
    const unaudited = stages.flatMap(({ name, isAudit, needs }) =>
      isAudit && !built.has(name) ? needs : [],
    );
    for (const name of unaudited.flatMap((need) => [...descendants(stages, need)])) built.delete(name);
    const hasTables = stages.some((stage) => stage.isTable && built.has(stage.name));
    if (hasTables && !signal.aborted && !readCurrentBuild(out)?.from_good_run) await publishAs(false);
    throw error;
  }
  await publishAs(true);
}

/** Whether a run would find these stages, and all that they need, up to date. */
async function isFresh(request: RunRequest, names: string[]): Promise<boolean> {
  const checks = request.stages.filter(({ isCheck }) => isCheck).map(({ name }) => name);
  const statuses = await stageStatuses({
    ...request,
    select: names.map((name) => `+${name}`),
    force: false,
    from: undefined,
  });
  return statuses.every(
    ({ name, reasons }) => checks.includes(name) || reasons.every((reason) => reason === NOT_PUBLISHED),
  );
}

/** A stage that the run left out counts as up to date, if it is built. */
function resultsBefore(
  stages: Stage[],
  results: Map<string, StageResult>,
  given: Map<string, FinishedUnit[]>,
): StageResult[] {
  return stages.flatMap((stage) => {
    const units = given.get(stage.name);
    const run = { reasons: [], performed: [], borrowed: 0, dropped: [], notices: [] };
    return (
      results.get(stage.name) ??
      (units ? { ...resultOf(stage, { ...run, units }, {}, 0), wasLeftOut: true } : [])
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
    mkdirSync(dirname(folder), { recursive: true });
    // It holds unpacked copies of the source.
    mkdirSync(folder, { recursive: true, mode: 0o700 });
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
