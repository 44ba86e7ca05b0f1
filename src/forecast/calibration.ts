// Quantiles of a model's errors on one series, as they arrive. Recent errors weigh more (Barber et al., 2023), and a
// quantile that has been passed too often or too seldom is moved, as in adaptive conformal inference (Gibbs and Candès, 2021).

import { bandOf } from "../models/step-bands.js";

export interface Calibration {
  /** The longest forecast. */
  steps: number;
  /** Where quantiles are wanted, in order. */
  positions: number[];
  positions_per_bucket: number;
  aims_at_median: boolean;
  /** By band, the errors of other series. */
  pool: number[][] | null;
}

/** Columns, sorted by the band's first step and then by `due`. */
export interface Errors {
  from_step: Int32Array;
  /** The positions at which the forecast was made, and its actual became known. */
  made: Int32Array;
  due: Int32Array;
  /** Over `scale`. */
  error: Float64Array;
  scale: Float64Array;
}

export interface Band {
  calibrated_at: number;
  from_step: number;
  /** How many buckets the band's own errors are from. */
  buckets: number;
  quantiles: number[];
  /** How far the mean lies above the forecast. */
  mean: number;
}

const E = process.env;
/** The age in buckets at which an error's added weight has halved, and the share of all weight that goes by age. */
const HALF_LIFE = Number(E.HL ?? 24);
const RECENT_SHARE = Number(E.RS ?? 0.5);
/** With errors on fewer buckets, those of other series make up the number. */
const ENOUGH_BUCKETS = 40;

/** A row for each position and band, from the first position at which there is any error to go by. */
export function calibrateBands(wanted: Calibration, errors: Errors, levels: number[]): Band[] {
  const { steps, positions, pool } = wanted;
  const bands = Array.from({ length: bandOf(steps) + 1 }, (_, band) => {
    const [first, last] = [errors.from_step.indexOf(2 ** band), errors.from_step.lastIndexOf(2 ** band)];
    return bandCalibrator(wanted, errors, first, first < 0 ? first : last + 1, pool?.[band] ?? [], levels);
  });
  return positions.flatMap((calibrated_at) => {
    const own = bands.map((at) => at(calibrated_at));
    let most = 0;
    let sound: (typeof own)[number];
    return own.flatMap((band, index) => {
      // The last bands may be reached from only a few cutoffs. The one before then stands in.
      most = Math.max(most, band?.evidence ?? 0);
      if (band && 2 * band.evidence >= most) sound = band;
      return sound
        ? {
            calibrated_at,
            from_step: 2 ** index,
            buckets: band?.buckets ?? 0,
            quantiles: sound.quantiles,
            mean: sound.mean,
          }
        : [];
    });
  });
}

type AtPosition = (
  position: number,
) => (Pick<Band, "buckets" | "quantiles" | "mean"> & { evidence: number }) | undefined;

/** For the rows from `first` to before `end`. Positions have to be asked for in order. */
function bandCalibrator(
  wanted: Calibration,
  { due, error, scale }: Errors,
  first: number,
  end: number,
  pool: number[],
  levels: number[],
): AtPosition {
  const items: { error: number; due: number }[] = pool.map((each) => ({ error: each, due: Number.NaN }));
  for (let row = first; row < end; row++) items.push({ error: error[row]!, due: due[row]! });
  items.sort((a, b) => a.error - b.error);
  const sorted = Float64Array.from(items, (item) => item.error);
  const dues = Float64Array.from(items, (item) => item.due);
  const cumulative = new Float64Array(items.length);
  const order = [...levels.keys()].sort((a, b) => levels[a]! - levels[b]!);
  const decay = 0.5 ** (1 / (HALF_LIFE * wanted.positions_per_bucket));
  let [known, buckets, errorSum, scaleSum] = [first, 0, 0, 0];

  return (position) => {
    for (; known < end && due[known]! <= position; known++) {
      if (known === first || due[known] !== due[known - 1]) buckets++;
      errorSum += error[known]! * scale[known]!;
      scaleSum += scale[known]!;
    }
    const count = known - first;
    const borrowed = pool.length > 0 ? Math.max(0, ENOUGH_BUCKETS - buckets) : 0;
    const evidence = buckets + borrowed;
    if (evidence === 0) return undefined;
    const latest = due[known - 1] ?? 0;
    let recent = 0;
    for (let row = first; row < known; row++) recent += decay ** (latest - due[row]!);
    let [total, seen, middle] = [0, 0, 0];
    for (let index = 0; index < sorted.length; index++) {
      if (Number.isNaN(dues[index])) total += borrowed / pool.length;
      else if (dues[index]! <= position) {
        total +=
          buckets * ((1 - RECENT_SHARE) / count + (RECENT_SHARE * decay ** (latest - dues[index]!)) / recent);
        if (2 * seen++ < count) middle = sorted[index]!;
      }
      cumulative[index] = total;
    }
    const quantiles = levels.slice();
    let index = 0;
    for (const level of order) {
      const share = Math.min(1, Math.max(1e-9, 0.5 + ((levels[level]! - 0.5) * (evidence + 2)) / evidence));
      while (cumulative[index]! < share * total * (1 - 1e-12)) index++;
      quantiles[level] = sorted[index]!;
    }
    // Only the errors' skew says how far the mean lies from a median. Their middle follows the last weeks' drift.
    const mean = wanted.aims_at_median && scaleSum > 0 ? errorSum / scaleSum - middle : 0;
    return { buckets, evidence, quantiles, mean };
  };
}
