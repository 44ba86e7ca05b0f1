import { randomUUID } from "node:crypto";
import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import pLimit from "p-limit";
import { messageOf, TracecastError } from "../errors.js";
import type { Executor } from "./executor.js";
import { statePath } from "./output-folder.js";
import type { Datasets, Stage } from "./stage.js";
import { assessStage, type Stamper, statOf, type UnitState } from "./staleness.js";
import {
  closeStage,
  datasetsOf,
  type FinishedUnit,
  keepUnit,
  openStage,
  readStage,
  writeUnitRecord,
} from "./work.js";

export interface StageContext {
  out: string;
  force: boolean;
  executor: Executor;
  stampOf: Stamper;
  onProgress(stage: string, done: number, total: number): void;
}

export interface StageRun {
  units: FinishedUnit[];
  /** Why the stage ran. Empty when it was up to date. */
  reasons: string[];
}

/** Brings one stage up to date: performs its stale units, then its audit. */
export async function runStage(
  stage: Stage,
  upstream: FinishedUnit[],
  context: StageContext,
): Promise<StageRun> {
  const { out, force, stampOf } = context;
  const state = await assessStage(out, stage, upstream, stampOf);
  for (const { finished, wasRehashed } of state.units) if (wasRehashed) writeUnitRecord(finished!);
  const reasons = force ? ["forced"] : state.reasons;
  if (reasons.length === 0) return { units: readStage(out, stage.name)!, reasons };

  openStage(out, stage.name);
  const stale = state.units.filter((unit) => force || unit.reasons.length > 0);
  const performed = await performAll(stage, stale, datasetsOf(upstream).files, context);
  const units = state.units.map((unit) => performed.get(unit) ?? unit.finished!);
  if (stage.audit) {
    const { files, digests } = datasetsOf([...upstream, ...units]);
    const audit = { unit: stage.audit, stamp: stampOf(stage.audit, digests) };
    units.push(await performOne(stage, audit, files, context.executor.slots, context));
  }
  closeStage(out, stage.name, units);
  return { units, reasons };
}

/** After a failure no more units start, and those under way finish and are kept for the next run. */
async function performAll(
  stage: Stage,
  stale: UnitState[],
  inputs: Datasets,
  context: StageContext,
): Promise<Map<UnitState, FinishedUnit>> {
  const { slots } = context.executor;
  const threads = Math.max(1, Math.floor(slots / Math.max(stale.length, 1)));
  const performed = new Map<UnitState, FinishedUnit>();
  const failures = new Map<UnitState, unknown>();
  context.onProgress(stage.name, 0, stale.length);
  await pLimit(slots).map(stale, async (state) => {
    if (failures.size > 0) return;
    try {
      performed.set(state, await performOne(stage, state, inputs, threads, context));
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
  inputs: Datasets,
  threads: number,
  { out, executor }: StageContext,
): Promise<FinishedUnit> {
  const aside = statePath(out, "staging", randomUUID());
  const [folder, scratch] = [join(aside, "output"), join(aside, "scratch")];
  try {
    for (const path of [folder, scratch]) mkdirSync(path, { recursive: true });
    // Taken before the read, so a file that changes during it counts as changed next time.
    const stat = unit.source && statOf(unit.source);
    const { sourceDigest, notices = [] } = await executor.perform({ unit, inputs, folder, scratch, threads });
    const source = stat && sourceDigest ? { stat, digest: sourceDigest } : undefined;
    return await keepUnit(out, stage.name, folder, { key: unit.key, stamp, source, notices });
  } catch (error) {
    if (error instanceof TracecastError) throw error;
    const place = unit.key === stage.name ? stage.name : `${stage.name} (${unit.key})`;
    throw new TracecastError("stage", `Stage ${place} failed: ${messageOf(error)}`);
  } finally {
    rmSync(aside, { recursive: true, force: true });
  }
}
