// Quantiles of a model's errors on one series, as they arrive: weighted conformal prediction (Barber et al., 2023), in
// which recent errors weigh more.

import { bandOf } from "../models/step-bands.js";

export interface Calibration {
  /** The longest forecast. */
  steps: number;
  /** Where quantiles are wanted. */
  positions: number[];
  positions_per_bucket: number;
  aims_at_median: boolean;
  /** By band, the sorted errors of other series. */
  pool: number[][] | null;
}

/** Columns, sorted by the band's first step and then by the error. */
export interface Errors {
  from_step: Int32Array;
  /** The position from which it is known. */
  due: Int32Array;
  /** Over `scale`. */
  error: Float64Array;
  scale: Float64Array;
}

interface Estimate {
  /** How many buckets the band's own errors are from, and that with what it borrows. */
  buckets: number;
  evidence: number;
  quantiles: number[];
  /** How far the mean lies above the forecast. */
  mean: number;
}

export type Band = Omit<Estimate, "evidence"> & { calibrated_at: number; from_step: number };

/** The age in buckets at which an error's added weight has halved, and the share of all weight that goes by age. */
const HALF_LIFE = 12;
const RECENT_SHARE = 0.4;
/** With errors on fewer buckets, those of other series make up the number. */
const ENOUGH_BUCKETS = 40;

/** A row for each position and band, from the first position at which there is any error to go by. */
export function calibrateBands(wanted: Calibration, errors: Errors, levels: number[]): Band[] {
  const bands = Array.from({ length: bandOf(wanted.steps) + 1 }, (_, band) =>
    estimator(wanted, errors, band, levels),
  );
  const rows: Band[] = [];
  for (const calibrated_at of wanted.positions) {
    let [most, sound]: [number, Estimate?] = [0];
    for (const [band, estimateAt] of bands.entries()) {
      const own = estimateAt(calibrated_at);
      most = Math.max(most, own?.evidence ?? 0);
      // The last bands may be reached from only a few cutoffs. The one before then stands in.
      if (own && 2 * own.evidence >= most) sound = own;
      if (sound)
        rows.push({
          calibrated_at,
          from_step: 2 ** band,
          buckets: own?.buckets ?? 0,
          quantiles: sound.quantiles,
          mean: sound.mean,
        });
    }
  }
  return rows;
}

function estimator(
  wanted: Calibration,
  errors: Errors,
  band: number,
  levels: number[],
): (position: number) => Estimate | undefined {
  const rows = [
    Math.max(0, errors.from_step.indexOf(2 ** band)),
    errors.from_step.lastIndexOf(2 ** band) + 1,
  ];
  const [error, scale, due] = [
    errors.error.subarray(...rows),
    errors.scale.subarray(...rows),
    errors.due.subarray(...rows),
  ];
  const pool = wanted.pool?.[band] ?? [];
  const dues = due.toSorted();
  const halfLife = HALF_LIFE * wanted.positions_per_bucket;
  const freshness = freshnessBy(halfLife);
  const order = [...levels.keys()].sort((a, b) => levels[a]! - levels[b]!);

  return (position) => {
    let [count, buckets, fresh] = [0, 0, 0];
    for (; dues[count]! <= position; count++) if (dues[count] !== dues[count - 1]) buckets++;
    const latest = dues[count - 1] ?? 0;
    for (let row = count - 1; row >= 0 && latest - dues[row]! < freshness.length; row--)
      fresh += freshness[latest - dues[row]!]!;
    const borrowed = pool.length > 0 ? Math.max(0, ENOUGH_BUCKETS - buckets) : 0;
    const evidence = buckets + borrowed;
    if (evidence === 0) return undefined;

    const [evenWeight, freshWeight] = [
      (buckets * (1 - RECENT_SHARE)) / count,
      (buckets * RECENT_SHARE) / fresh,
    ];
    // Outward from the middle, twice as far as split conformal prediction has it for independent errors of equal weight.
    const wantedWeights = order.map((level) => evidence / 2 + (levels[level]! - 0.5) * (evidence + 4));
    const quantiles = levels.slice();
    let [weight, found, lent, value, seen, middle, errorSum, scaleSum] = [
      0,
      0,
      borrowed > 0 ? 0 : pool.length,
      0,
      0,
      0,
      0,
      0,
    ];
    for (let row = 0; row < error.length || lent < pool.length; ) {
      if (lent < pool.length && !(error[row]! < pool[lent]!)) {
        value = pool[lent++]!;
        weight += borrowed / pool.length;
      } else {
        const age = latest - due[row++]!;
        if (age < 0 || count === 0) continue;
        value = error[row - 1]!;
        weight += age < freshness.length ? evenWeight + freshWeight * freshness[age]! : evenWeight;
        if (2 * seen++ < count) middle = value;
        errorSum += value * scale[row - 1]!;
        scaleSum += scale[row - 1]!;
      }
      while (found < order.length && weight >= wantedWeights[found]!) quantiles[order[found++]!] = value;
    }
    while (found < order.length) quantiles[order[found++]!] = value;
    // Only the errors' skew says how far the mean lies from a median. Their middle follows the last weeks' drift.
    const mean = wanted.aims_at_median && scaleSum > 0 ? errorSum / scaleSum - middle : 0;
    return { buckets, evidence, quantiles, mean };
  };
}

const freshnesses = new Map<number, Float64Array>();

/** By age in positions, for as long as it matters. */
function freshnessBy(halfLife: number): Float64Array {
  if (!freshnesses.has(halfLife))
    freshnesses.set(
      halfLife,
      new Float64Array(10 * halfLife).map((_, age) => 0.5 ** (age / halfLife)),
    );
  return freshnesses.get(halfLife)!;
}
