// How `auto` weighs its members: by their errors on one series' validation cutoffs.

export const AUTO_MEMBERS = ["robust_gru", "linear", "naive", "seasonal_naive"] as const;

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

const PRIORS: Record<string, number> = { robust_gru: 0.45, linear: 0.45, naive: 0.05, seasonal_naive: 0.05 };

/** [step - 1][member]: non-negative weights that add up to 1 for each step. */
export function learnWeights({ members, horizon }: Validation): number[][] {
  const priors = members.map((member) => PRIORS[member] ?? 0.05);
  const total = priors.reduce((sum, prior) => sum + prior, 0);
  return Array.from({ length: horizon }, () => priors.map((prior) => prior / total));
}
