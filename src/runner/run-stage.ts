import { randomUUID } from "node:crypto";
import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import pLimit from "p-limit";
import { messageOf, TracecastError } from "../errors.js";
import { datasetsOf, inputDigests, readBy } from "./datasets.js";
import { isDiskFull, type Room, requireRoom } from "./disk.js";
import type { Executor } from "./executor.js";
import { statePath } from "./output-folder.js";
import type { Stage } from "./stage.js";
import type { StageResult } from "./stage-result.js";
import { assessStage, describeSource, inOrder, type Stamper, type UnitState } from "./staleness.js";
import { closeStage, describeUnit, type FinishedUnit, keepUnit, openStage, writeUnitRecord } from "./work.js";

export interface StageContext extends Omit<Room, "slots"> {
  force: boolean;
  executor: Executor;
  /** For a review, how the stages before it went. */
  earlier?: StageResult[];
  stampOf: Stamper;
  /** Once it aborts, no more output is kept. */
  signal: AbortSignal;
  /** The stage is stale, for these reasons. */
  onWork(stage: string, reasons: string[]): void;
  onProgress(stage: string, done: number, total: number): void;
}

export interface StageRun {
  units: FinishedUnit[];
  /** Why the stage ran. Empty when it was up to date. */
  reasons: string[];
  /** How many of its units ran. */
  performed: number;
  dropped: FinishedUnit[];
}

/** Brings one stage up to date: performs its stale units, then its audit. */
export async function runStage(
  stage: Stage,
  upstream: FinishedUnit[],
  context: StageContext,
): Promise<StageRun> {
  const { out, force, stampOf, signal, executor } = context;
  const state = await assessStage(out, stage, upstream, stampOf);
  signal.throwIfAborted();
  for (const { finished, wasRehashed } of state.units) if (wasRehashed) writeUnitRecord(finished!);
  const hasWarnings = context.earlier?.some(({ warnings }) => warnings.length > 0);
  const reasons = force ? ["forced"] : [...state.reasons, ...(hasWarnings ? ["a warning"] : [])];
  const stale = state.units.filter((unit) => force || hasWarnings || unit.reasons.length > 0);
  if (reasons.length > 0) {
    context.onWork(stage.name, reasons);
    const toRun = stale.map(({ unit }) => unit);
    requireRoom(stage.name, toRun, upstream, { ...context, slots: executor.slots });
    openStage(out, stage.name);
  }

  const performed = await performAll(stage, stale, upstream, context);
  const planned = state.units.map((unit) => performed.get(unit) ?? unit.finished!);
  const units = inOrder(planned, state.retained);
  if (stage.audit && reasons.length === 0) units.push(state.audit!);
  else if (stage.audit) {
    const audited = [...upstream, ...units];
    const audit = { unit: stage.audit, stamp: stampOf(stage.audit, inputDigests(stage.audit, audited)) };
    units.push(await performOne(stage, audit, audited, executor.slots, context));
  }
  if (reasons.length > 0) closeStage(out, stage.name, units);
  return { units, reasons, performed: stale.length, dropped: state.dropped };
}

/** After a failure no more units start, and those under way finish and are kept for the next run. */
async function performAll(
  stage: Stage,
  stale: UnitState[],
  upstream: FinishedUnit[],
  context: StageContext,
): Promise<Map<UnitState, FinishedUnit>> {
  const { slots } = context.executor;
  const threads = Math.max(1, Math.floor(slots / Math.max(stale.length, 1)));
  const performed = new Map<UnitState, FinishedUnit>();
  const failures = new Map<UnitState, unknown>();
  if (stale.length > 0) context.onProgress(stage.name, 0, stale.length);
  await pLimit(slots).map(stale, async (state) => {
    if (failures.size > 0) return;
    try {
      performed.set(state, await performOne(stage, state, upstream, threads, context));
      context.onProgress(stage.name, performed.size, stale.length);
    } catch (error) {
      failures.set(state, error);
    }
  });
  const firstFailed = stale.find((state) => failures.has(state));
  if (firstFailed) throw failures.get(firstFailed);
  return performed;
}

async function performOne(
  stage: Stage,
  { unit, stamp }: Pick<UnitState, "unit" | "stamp">,
  upstream: FinishedUnit[],
  threads: number,
  { out, scratch: scratchRoot, executor, signal, earlier }: StageContext,
): Promise<FinishedUnit> {
  const id = randomUUID();
  const [folder, scratch] = [statePath(out, "staging", id), join(scratchRoot, id)];
  try {
    for (const path of [folder, scratch]) mkdirSync(path, { recursive: true });
    // Taken before the read, so a file that changes during it counts as changed next time.
    const file = unit.source && describeSource(unit.source);
    const inputs = datasetsOf(readBy(unit, upstream));
    const { sourceDigest, ...outcome } = await executor.perform({
      unit,
      inputs,
      folder,
      scratch,
      threads,
      earlier,
    });
    const source = file && sourceDigest ? { ...file, digest: sourceDigest } : undefined;
    const finished = await describeUnit(stage.name, folder, { key: unit.key, stamp, source, ...outcome });
    signal.throwIfAborted();
    return keepUnit(out, finished);
  } catch (error) {
    if (error instanceof TracecastError || isDiskFull(error)) throw error;
    const place = unit.key === stage.name ? stage.name : `${stage.name} (${unit.key})`;
    throw new TracecastError("stage", `Stage ${place} failed: ${explain(messageOf(error))}`);
  } finally {
    for (const path of [folder, scratch]) rmSync(path, { recursive: true, force: true });
  }
}

/** DuckDB's own advice names settings that a pipeline does not have. */
function explain(message: string): string {
  const cause = message.split("\n")[0]!.replace(/\.$/, "");
  if (message.startsWith("Out of Memory Error")) {
    return `${cause}. Raise limits.memory_mb, or lower workers or limits.batch_rows.`;
  }
  return message;
}
