// Hands units to the executor, and keeps what they wrote.

import { randomUUID } from "node:crypto";
import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import pLimit from "p-limit";
import { digestOf } from "../digest.js";
import { messageOf, TracecastError } from "../errors.js";
import { inputsOf } from "./datasets.js";
import { isDiskFull, type Room } from "./disk.js";
import { Abandoned, type Executor, type Performer } from "./executor.js";
import { statePath } from "./output-folder.js";
import type { StoreContext } from "./stage.js";
import { describeSource, requireListedDigest, type UnitState } from "./staleness.js";
import type { Assignment, FinishedUnit, StageResult } from "./unit.js";
import { describeUnit, keepUnit } from "./work.js";

export interface StageContext extends Omit<Room, "slots">, Omit<StoreContext, "cached"> {
  /** The stages that run even if they are up to date. */
  forced: Set<string>;
  /** The output folder that units may be copied from. */
  from?: string;
  executor: Executor;
  /** For a review, how the stages before it went. */
  earlier?: StageResult[];
  /** Once it aborts, no more output is kept. */
  signal: AbortSignal;
  /** The stage is stale, for these reasons. */
  onWork(stage: string, reasons: string[]): void;
  onProgress(stage: string, done: number, total: number): void;
  onWarning(warning: string): void;
}

type Planned = Pick<UnitState, "unit" | "stamp">;
type Work = Planned & Pick<Assignment, "cacheKey" | "inputs"> & { file?: ReturnType<typeof describeSource> };

/**
 * Returns the finished units in the same order. After a failure no more start, and those under way finish and are
 * kept for the next run.
 */
export async function performUnits(
  stage: string,
  planned: Planned[],
  upstream: FinishedUnit[],
  context: StageContext,
  onDone?: (done: number) => void,
): Promise<FinishedUnit[]> {
  const all = planned.map(({ unit, stamp }): Work => {
    // Taken before the read, so a file that changes during it counts as changed next time.
    const file = unit.source ? describeSource(unit.source) : undefined;
    const cacheKey = digestOf(JSON.stringify([stage, unit, stamp, file?.stat, context.earlier]));
    return { unit, stamp, file, cacheKey, inputs: inputsOf(unit, upstream) };
  });
  const performer = (await context.executor.performerFor?.(all)) ?? context.executor;
  const threads = Math.max(1, Math.floor(performer.slots / Math.max(all.length, 1)));
  const finished = new Map<Work, FinishedUnit>();
  const failures = new Map<Work, unknown>();
  await pLimit(performer.slots).map(all, async (work) => {
    if (failures.size > 0) return;
    try {
      finished.set(work, await performOne(stage, work, performer, threads, context));
      onDone?.(finished.size);
    } catch (error) {
      failures.set(work, error);
    }
  });
  const failed = all.filter((work) => failures.has(work));
  const culprit = failed.find((work) => !(failures.get(work) instanceof Abandoned));
  if (culprit) throw toldAs(stage, culprit, failures.get(culprit));
  if (failed[0]) throw (failures.get(failed[0]) as Abandoned).cause;
  return all.map((work) => finished.get(work)!);
}

async function performOne(
  stage: string,
  { unit, stamp, cacheKey, inputs, file }: Work,
  performer: Performer,
  threads: number,
  { out, scratch: scratchRoot, signal, earlier }: StageContext,
): Promise<FinishedUnit> {
  const id = randomUUID();
  const [folder, scratch] = [statePath(out, "staging", id), join(scratchRoot, id)];
  try {
    for (const path of [folder, scratch]) mkdirSync(path, { recursive: true });
    const { sourceDigest, ...outcome } = await performer.perform({
      cacheKey,
      unit,
      inputs,
      folder,
      scratch,
      threads,
      earlier,
    });
    if (sourceDigest) requireListedDigest(unit, sourceDigest);
    const source = file && sourceDigest ? { ...file, digest: sourceDigest } : undefined;
    const finished = await describeUnit(stage, folder, {
      key: unit.key,
      task: unit.task,
      stamp,
      source,
      ...outcome,
    });
    signal.throwIfAborted();
    return keepUnit(out, finished);
  } finally {
    for (const path of [folder, scratch]) rmSync(path, { recursive: true, force: true });
  }
}

/** A unit's error as the user should hear it. */
function toldAs(stage: string, { unit }: Work, error: unknown): unknown {
  const { log } = error as { log?: string };
  const pointer = log ? ` Its log is ${log}` : "";
  if (isDiskFull(error)) return error;
  if (error instanceof TracecastError) return new TracecastError(error.fault, error.message + pointer);
  const part = unit.queries.find(({ text }) => text)?.file ?? unit.key;
  const place = part === stage ? stage : `${stage} (${part})`;
  let message = messageOf(error);
  // DuckDB's own advice names settings that a pipeline does not have.
  if (message.startsWith("Out of Memory Error")) {
    const advice = log ? "slurm.memory_mb, or lower slurm.cpus" : "limits.memory_mb, or lower workers";
    message = `${message.split("\n")[0]!.replace(/\.$/, "")}. Raise ${advice} or limits.batch_rows.`;
  }
  return new TracecastError("stage", `Stage ${place} failed: ${message}${pointer}`);
}
