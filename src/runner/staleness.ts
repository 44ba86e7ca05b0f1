import { statSync } from "node:fs";
import { digestOfFile } from "../digest.js";
import type { Stage, Unit } from "./stage.js";
import { changesBetween, type Stamp } from "./stamp.js";
import { datasetsOf, type FinishedUnit, finishedKeys, readUnit } from "./work.js";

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
  /** Why the stage has to run. Empty when it is up to date. */
  reasons: string[];
}

/** Changes whenever a file may have. The change time catches a rewrite that restores the modification time. */
export function statOf(path: string): string {
  const { size, mtimeNs, ctimeNs, ino } = statSync(path, { bigint: true });
  return [size, mtimeNs, ctimeNs, ino].join(":");
}

export async function assessUnit(out: string, stage: Stage, unit: Unit, stamp: Stamp): Promise<UnitState> {
  const finished = readUnit(out, stage.name, unit.key);
  if (!finished) return { unit, stamp, reasons: [unit.source ? `new file (${unit.key})` : "output missing"] };
  const reasons = changesBetween(finished.stamp, stamp);
  if (reasons.length > 0 || !unit.source || !finished.source) return { unit, stamp, reasons, finished };

  const stat = statOf(unit.source);
  if (stat === finished.source.stat) return { unit, stamp, reasons, finished };
  const digest = await digestOfFile(unit.source);
  if (digest !== finished.source.digest) return { unit, stamp, reasons: [`file changed (${unit.key})`] };
  return { unit, stamp, reasons, finished: { ...finished, source: { stat, digest } }, wasRehashed: true };
}

/** Plans a stage over the finished units that it reads, and compares the plan with what was last built. */
export async function assessStage(
  out: string,
  stage: Stage,
  upstream: FinishedUnit[],
  stampOf: Stamper,
): Promise<StageState> {
  const inputs = datasetsOf(upstream);
  const units: UnitState[] = [];
  for (const unit of await stage.plan(inputs.files)) {
    units.push(await assessUnit(out, stage, unit, stampOf(unit, inputs.digests)));
  }
  const before = finishedKeys(out, stage.name);
  const reasons = units.flatMap((state) => state.reasons);
  if (!before) {
    const wasStarted = units.some((state) => state.finished);
    return { units, reasons: [wasStarted ? "not finished" : "not built yet"] };
  }

  const planned = new Set([stage.audit?.key, ...units.map((state) => state.unit.key)]);
  reasons.push(...before.filter((key) => !planned.has(key)).map((key) => `removed (${key})`));
  if (reasons.length === 0 && stage.audit) {
    const { digests } = datasetsOf([...upstream, ...units.map((state) => state.finished!)]);
    const audit = await assessUnit(out, stage, stage.audit, stampOf(stage.audit, digests));
    reasons.push(...audit.reasons.map((reason) => `audit: ${reason}`));
  }
  return { units, reasons: [...new Set(reasons)] };
}
