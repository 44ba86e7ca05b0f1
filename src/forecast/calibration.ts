// Quantiles of a model's errors on one series, as they arrive: weighted conformal prediction (Barber et al., 2023), in
// which recent errors weigh more.

import { mean } from "../models/robust/statistics.js";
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

/** Up to this share of all weight goes by age, and a single error never gets more than the second. */
const RECENT_SHARE = 0.4;
const MOST_SHARE = 0.03;
/** In buckets, if that is more than half the horizon. */
const LEAST_HALF_LIFE = 12;
/** With errors on fewer buckets, those of other series make up the number. */
const ENOUGH_BUCKETS = 40;
/** With fewer, it is chance on which side of the forecast they fell. */
const SIGN_BUCKETS = 19;

/** A row for each position and band, from the first position at which there is any error to go by. `levels` are sorted. */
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

/** The rows of one band. */
function rowsOf({ from_step, due, error, scale }: Errors, band: number): Omit<Errors, "from_step"> {
  const span = [Math.max(0, from_step.indexOf(2 ** band)), from_step.lastIndexOf(2 ** band) + 1];
  return { due: due.subarray(...span), error: error.subarray(...span), scale: scale.subarray(...span) };
}

function estimator(
  wanted: Calibration,
  errors: Errors,
  band: number,
  levels: number[],
): (position: number) => Estimate | undefined {
  const { due, error, scale } = rowsOf(errors, band);
  const pool = wanted.pool?.[band] ?? [];
  const dues = due.toSorted();
  const halfLife = Math.max(LEAST_HALF_LIFE, wanted.steps / 2) * wanted.positions_per_bucket;
  // By row, as of the first position. As time passes all fade alike.
  const freshness = error.map(
    (_, row) => 2 ** Math.max(-500, Math.min(500, (due[row]! - wanted.positions[0]!) / halfLife)),
  );
  const weights = new Float64Array(error.length);

  return (position) => {
    let count = 0;
    let buckets = 0;
    for (; dues[count]! <= position; count++) if (dues[count] !== dues[count - 1]) buckets++;
    const borrowed = pool.length > 0 ? Math.max(0, ENOUGH_BUCKETS - buckets) : 0;
    if (buckets + borrowed === 0) return undefined;
    let fresh = 0;
    let freshest = 0;
    let size = 0;
    let errorSum = 0;
    let scaleSum = 0;
    let middle = 0;
    for (let row = 0, seen = 0; row < error.length; row++) {
      if (due[row]! > position) continue;
      fresh += freshness[row]!;
      freshest = Math.max(freshest, freshness[row]!);
      size += Math.abs(error[row]!) / count;
      errorSum += error[row]! * scale[row]!;
      scaleSum += scale[row]!;
      if (2 * seen++ < count) middle = error[row]!;
    }
    const share = Math.min(RECENT_SHARE, (MOST_SHARE * fresh) / freshest);
    for (let row = 0; row < error.length; row++)
      weights[row] =
        due[row]! > position ? 0 : buckets * ((1 - share) / count + (share * freshness[row]!) / fresh);
    let sample: Sample = { values: error, weights };
    if (borrowed > 0) sample = withBorrowed(sample, resized(pool, size, buckets), borrowed);
    else if (buckets < SIGN_BUCKETS) sample = mirrored(sample);
    return {
      buckets,
      evidence: buckets + borrowed,
      quantiles: quantilesOf(sample, buckets + borrowed, levels),
      // Only the errors' skew says how far the mean lies from a median. Their middle follows the last weeks' drift.
      mean: wanted.aims_at_median && scaleSum > 0 ? errorSum / scaleSum - middle : 0,
    };
  };
}

/** Sorted values, with weights that count buckets. */
interface Sample {
  values: ArrayLike<number>;
  weights: ArrayLike<number>;
}

/** A few errors tell their size sooner than their tails, so what is borrowed is brought to about that size. */
function resized(pool: number[], size: number, buckets: number): number[] {
  const factor = (size / (mean(pool.map(Math.abs)) || 1)) ** (buckets / (buckets + 3));
  return pool.map((error) => factor * error);
}

function merged(...samples: Sample[]): Sample {
  const all = samples
    .flatMap(({ values, weights }) => Array.from(values, (value, row) => ({ value, weight: weights[row]! })))
    .sort((a, b) => a.value - b.value);
  return { values: all.map(({ value }) => value), weights: all.map(({ weight }) => weight) };
}

const withBorrowed = (sample: Sample, pool: number[], buckets: number): Sample =>
  merged(sample, { values: pool, weights: pool.map(() => buckets / pool.length) });

function mirrored({ values, weights: whole }: Sample): Sample {
  const weights = Array.from(whole, (weight) => weight / 2);
  // An error of 0 between them makes the median the forecast.
  return merged(
    { values, weights },
    { values: Array.from(values, (value) => 0 - value), weights },
    { values: [0], weights: [1e-6] },
  );
}

/** Each is moved outward twice as far as split conformal prediction does for independent errors of equal weight. */
function quantilesOf({ values, weights }: Sample, total: number, levels: number[]): number[] {
  let row = -1;
  let last = 0;
  let weight = 0;
  return levels.map((level) => {
    const wanted = Math.max(Number.MIN_VALUE, total / 2 + 1e-9 + (level - 0.5) * (total + 4));
    while (weight < wanted && row + 1 < values.length) {
      if (weights[++row] === 0) continue;
      weight += weights[row]!;
      last = values[row]!;
    }
    return last;
  });
}
