import { inputDigests } from "./datasets.js";
import { type Room, requireRoom } from "./disk.js";
import type { Executor } from "./executor.js";
import { performUnits } from "./perform-units.js";
import type { Stage } from "./stage.js";
import type { StageResult } from "./stage-result.js";
import { assessStage, inOrder, type Stamper } from "./staleness.js";
import { closeStage, type FinishedUnit, openStage, writeUnitRecord } from "./work.js";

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
  /** Those of its units that ran. */
  performed: FinishedUnit[];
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

  const onDone = (done: number): void => context.onProgress(stage.name, done, stale.length);
  if (stale.length > 0) onDone(0);
  const performed = await performUnits(stage.name, stale, upstream, context, onDone);
  const byKey = new Map(performed.map((unit) => [unit.key, unit]));
  const planned = state.units.map(({ unit, finished }) => byKey.get(unit.key) ?? finished!);
  const units = inOrder(planned, state.retained);
  if (stage.audit && reasons.length === 0) units.push(state.audit!);
  else if (stage.audit) {
    const audited = [...upstream, ...units];
    const audit = { unit: stage.audit, stamp: stampOf(stage.audit, inputDigests(stage.audit, audited)) };
    units.push(...(await performUnits(stage.name, [audit], audited, context)));
  }
  if (reasons.length > 0) closeStage(out, stage.name, units);
  return { units, reasons, performed, dropped: state.dropped };
}
