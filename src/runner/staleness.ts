import { statSync } from "node:fs";
import { basename } from "node:path";
import { digestOfFile } from "../digest.js";
import { messageOf, TracecastError } from "../errors.js";
import { datasetsOf, inputDigests } from "./datasets.js";
import type { Stage, Unit } from "./stage.js";
import { changesBetween, type Stamp } from "./stamp.js";
import { type FinishedUnit, finishedKeys, readUnits } from "./work.js";

export type Stamper = (unit: Unit, inputs: Stamp["inputs"]) => Stamp;

export interface UnitState {
  unit: Unit;
  stamp: Stamp;
  /** Why the unit has to run. Empty when `finished` still holds. */
  reasons: string[];
  finished?: FinishedUnit;
  /** The source file was touched or moved but has the same content, so `finished` holds its new stat. */
  wasRehashed?: boolean;
}

export interface StageState {
  units: UnitState[];
  /** Finished units that the plan no longer lists: those that the stage keeps, and those that it drops. */
  retained: FinishedUnit[];
  dropped: FinishedUnit[];
  audit?: FinishedUnit;
  /** Why the stage has to run. Empty when it is up to date. */
  reasons: string[];
}

export function unreadableSource(path: string, error: unknown): TracecastError {
  return new TracecastError("input", `Cannot read ${path}: ${messageOf(error)}.`);
}

/** `stat` changes whenever the file may have: the change time catches a rewrite that restores the modification time. */
export function describeSource(path: string): { name: string; stat: string; modifiedMs: number } {
  try {
    const { size, mtimeNs, mtimeMs, ctimeNs, ino } = statSync(path, { bigint: true });
    return {
      name: basename(path),
      stat: [size, mtimeNs, ctimeNs, ino].join(":"),
      modifiedMs: Number(mtimeMs),
    };
  } catch (error) {
    throw unreadableSource(path, error);
  }
}

async function assessUnit(unit: Unit, stamp: Stamp, finished?: FinishedUnit): Promise<UnitState> {
  const { source } = unit;
  if (!finished)
    return { unit, stamp, reasons: [source ? `new file (${basename(source)})` : "output missing"] };
  const reasons = changesBetween(finished.stamp, stamp);
  if (reasons.length > 0 || !source || !finished.source) return { unit, stamp, reasons, finished };

  const now = describeSource(source);
  if (now.stat === finished.source.stat) return { unit, stamp, reasons, finished };
  const digest = await digestOfFile(source).catch((error: unknown) => {
    throw unreadableSource(source, error);
  });
  if (digest !== finished.source.digest) return { unit, stamp, reasons: [`file changed (${now.name})`] };
  return { unit, stamp, reasons, finished: { ...finished, source: { ...now, digest } }, wasRehashed: true };
}

/** A stage's units in the order in which they are read and published, wherever each came from. */
export function inOrder(planned: FinishedUnit[], retained: FinishedUnit[]): FinishedUnit[] {
  if (retained.length === 0) return planned;
  return [...planned, ...retained].sort((a, b) => (a.key < b.key ? -1 : 1));
}

/** Plans a stage over the finished units that it reads, and compares the plan with what was last built. */
export async function assessStage(
  out: string,
  stage: Stage,
  upstream: FinishedUnit[],
  stampOf: Stamper,
): Promise<StageState> {
  const found = readUnits(out, stage.name);
  const plan = await stage.plan(datasetsOf(upstream));
  const others = (kept: { key: string }[]): FinishedUnit[] => {
    const keys = new Set([stage.audit?.key, ...kept.map(({ key }) => key)]);
    return [...found.values()].filter(({ key }) => !keys.has(key));
  };
  const retained = stage.retain?.(others(plan)) ?? [];
  if (plan.length + retained.length === 0 && stage.whenEmpty) plan.push(stage.whenEmpty());
  const dropped = others([...plan, ...retained]);

  const units: UnitState[] = [];
  for (const unit of plan) {
    units.push(await assessUnit(unit, stampOf(unit, inputDigests(unit, upstream)), found.get(unit.key)));
  }
  const before = finishedKeys(out, stage.name);
  if (!before) {
    return { units, retained, dropped, reasons: [found.size > 0 ? "not finished" : "not built yet"] };
  }

  const reasons = [
    ...units.flatMap((state) => state.reasons),
    ...dropped.map(({ key, source }) => `removed (${source?.name ?? key})`),
  ];
  if (reasons.length === 0 && before.some((key) => !found.has(key))) reasons.push("output missing");
  const audit = stage.audit && found.get(stage.audit.key);
  if (reasons.length === 0 && stage.audit) {
    const outputs = inOrder(
      units.map((state) => state.finished!),
      retained,
    );
    const stamp = stampOf(stage.audit, inputDigests(stage.audit, [...upstream, ...outputs]));
    reasons.push(
      ...(await assessUnit(stage.audit, stamp, audit)).reasons.map((reason) => `audit: ${reason}`),
    );
  }
  return { units, retained, dropped, audit, reasons: [...new Set(reasons)] };
}
