// How `auto` weighs its members: by their errors on one series' validation cutoffs.

import { MODELS } from "../models/catalogue.js";

/** Past out-of-sample forecasts of one series, a row per cutoff and step. */
export interface Validation {
  members: string[];
  /** How many series each learned from. */
  panels?: number[];
  horizon: number;
  /** From 1 to `horizon`. */
  step: Int32Array;
  /** NaN where it was not known. */
  y: Float64Array;
  /** [member][row]. NaN where the member made no forecast. */
  yhat: Float64Array[];
}

const OTHER_PRIOR = 0.05;
/** With full evidence, a member's weight goes as its error to the minus this power. */
const SHARPNESS = 7;
/** The number of cutoffs that counts as half of full evidence. */
const HALF_EVIDENCE = 24;

/** [step - 1][member]: non-negative weights that add up to 1 for each step. */
export function learnWeights(validation: Validation): number[][] {
  const { members, panels, horizon, yhat } = validation;
  const judged = yhat.map((forecasts) => forecasts.some(Number.isFinite));
  const { errors, counts } = errorsByStep(validation, judged);
  const cutoffs = Math.max(...counts);
  const power = (SHARPNESS * cutoffs) / (cutoffs + HALF_EVIDENCE);

  let [pooled, pooledAt]: [number[], number] = [[], 0];
  return Array.from({ length: horizon }, (_, index) => {
    // Far steps differ too little to pool each on its own.
    if (index + 1 > 1.02 * pooledAt) [pooled, pooledAt] = [pooledAround(errors, index), index + 1];
    const typical = pooled.reduce((sum, error) => sum + error, 0) / judged.filter(Boolean).length;
    const weights = members.map((name, member) => {
      // A member without forecasts counts as typical, and the floor keeps a faultless one finite.
      const ratio = judged[member] && typical > 0 ? Math.max(pooled[member]! / typical, 1e-6) : 1;
      return (MODELS[name]?.prior?.(index + 1, panels?.[member] ?? 1) ?? OTHER_PRIOR) * ratio ** -power;
    });
    const total = weights.reduce((sum, weight) => sum + weight, 0);
    return weights.map((weight) => weight / total);
  });
}

/** Sums of absolute errors, [member][step - 1], over the rows that every judged member forecast. */
function errorsByStep(
  { horizon, step, y, yhat }: Validation,
  judged: boolean[],
): { errors: Float64Array[]; counts: Int32Array } {
  const errors = yhat.map(() => new Float64Array(horizon));
  const counts = new Int32Array(horizon);
  const members = [...yhat.keys()].filter((member) => judged[member]);
  for (let row = 0; row < y.length; row++) {
    if (Number.isNaN(y[row]) || members.some((member) => Number.isNaN(yhat[member]![row]))) continue;
    counts[step[row]! - 1]!++;
    for (const member of members) errors[member]![step[row]! - 1]! += Math.abs(yhat[member]![row]! - y[row]!);
  }
  return { errors, counts };
}

/** Steps borrow from each other by their ratio: 20 is much like 24, while 1 is unlike 5. */
function pooledAround(errors: Float64Array[], index: number): number[] {
  const nearness = errors[0]!.map((_, other) => Math.exp(-2 * Math.log((other + 1) / (index + 1)) ** 2));
  return errors.map((byStep) => byStep.reduce((sum, error, other) => sum + error * nearness[other]!, 0));
}
