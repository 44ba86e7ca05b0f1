// How `auto` weighs its members: by their errors on one series' validation cutoffs.

/** Load follows from what runs and waits, which only the trees read. On a short history little beats its last value. */
export const membersOf = (isLoad: boolean): string[] =>
  isLoad ? ["trees", "linear", "naive"] : ["robust_gru", "linear", "analog"];

/** Past out-of-sample forecasts of one series, a row per cutoff and step. */
export interface Validation {
  members: string[];
  horizon: number;
  /** From 1 to `horizon`. */
  step: Int32Array;
  y: Float64Array;
  /** [member][row]. NaN where the member made no forecast. */
  yhat: Float64Array[];
}

const PRIORS: Record<string, (step: number) => number> = {
  robust_gru: () => 0.2,
  linear: () => 0.4,
  analog: () => 0.4,
  naive: () => 0.15,
  // What runs at the cutoff says most about the next bucket, and soon no more than the series does.
  trees: (step) => 0.4 + 4 / step ** 2,
};
const OTHER_PRIOR = 0.05;
/** With full evidence, a member's weight goes as its error to the minus this power. */
const SHARPNESS = 4;
/** The number of cutoffs that counts as half of full evidence. */
const HALF_EVIDENCE = 24;

/** [step - 1][member]: non-negative weights that add up to 1 for each step. */
export function learnWeights(validation: Validation): number[][] {
  const { members, horizon, yhat } = validation;
  const judged = yhat.map((forecasts) => forecasts.some(Number.isFinite));
  const { errors, counts } = errorsByStep(validation, judged);
  const cutoffs = Math.max(...counts);
  const power = (SHARPNESS * cutoffs) / (cutoffs + HALF_EVIDENCE);

  return Array.from({ length: horizon }, (_, index) => {
    const pooled = errors.map((byStep) => pooledAround(byStep, index));
    const typical = pooled.reduce((sum, error) => sum + error, 0) / judged.filter(Boolean).length;
    const weights = members.map((name, member) => {
      // A member without forecasts counts as typical, and the floor keeps a faultless one finite.
      const ratio = judged[member] && typical > 0 ? Math.max(pooled[member]! / typical, 1e-6) : 1;
      return (PRIORS[name]?.(index + 1) ?? OTHER_PRIOR) * ratio ** -power;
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
  y.forEach((actual, row) => {
    const misses = yhat.map((forecasts, member) => (judged[member] ? Math.abs(forecasts[row]! - actual) : 0));
    if (!misses.every(Number.isFinite)) return;
    counts[step[row]! - 1]!++;
    misses.forEach((miss, member) => {
      errors[member]![step[row]! - 1]! += miss;
    });
  });
  return { errors, counts };
}

/** Steps borrow from each other by their ratio: 20 is much like 24, while 1 is unlike 5. */
function pooledAround(byStep: Float64Array, index: number): number {
  return byStep.reduce(
    (sum, error, other) => sum + error * Math.exp(-2 * Math.log((other + 1) / (index + 1)) ** 2),
    0,
  );
}
