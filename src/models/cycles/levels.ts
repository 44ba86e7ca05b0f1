// The ways to put a shape on a series' recent values, each by exponential smoothing at several rates.

import { lastKnown } from "../naive.js";
import { mean, median, orZero } from "../robust/statistics.js";

/** The share of a level that one bucket replaces. */
const RATES = [1, 0.4, 0.15, 0.05, 0.015, 0.005, 0.001];
const WAYS = 4;
/** Spikes move a smoothed level, and leave the median of this many buckets alone. */
const MEDIAN_BUCKETS = [7, 30, 200];
export const LEVELS = RATES.length * WAYS + MEDIAN_BUCKETS.length;

/**
 * [LEVELS, 3]: a level, the height of the shape, and a slope per step. `shape` has a value for each of `values`. It is the
 * mean over the last `span` buckets, and repeats after `cycle`.
 */
export function levelsOf(
  values: Float64Array,
  shape: Float64Array,
  cycle: number,
  span: number,
): Float64Array {
  const levels = new Float64Array(3 * LEVELS);
  let filled = 0;
  function add(level: number, height = 1, slope = 0): void {
    levels[filled++] = level;
    levels[filled++] = height;
    levels[filled++] = slope;
  }
  const last = lastKnown(values);
  const usual = orZero(mean(values.subarray(-span)));
  const canMultiply = span > 1 && usual > 0;
  for (const rate of RATES) {
    const [n, y, s, t, ys, ss, rt, tt] = weightedSums(values, shape, last, rate);
    const added = last + orZero((y - s) / n);
    // A ratio of sums, so that a bucket at the cycle's trough does not decide it.
    const ratio = (y + n * last) / (s + n * usual);
    const isRatioSound = canMultiply && s + n * usual > 0.05 * n * usual && ratio >= 0;
    // A height of its own and a slope need more than a part of a cycle.
    const isLong = 3 / rate >= Math.max(cycle, 10) && n > 2;
    const height = isLong && ss * n > 1.001 * s * s ? Math.max(0, (ys * n - y * s) / (ss * n - s * s)) : 1;
    const slope = isLong ? -orZero((rt * n - (y - s) * t) / (tt * n - t * t)) : 0;
    add(added);
    add(isRatioSound ? ratio * usual : added, isRatioSound ? ratio : 1);
    add(last + orZero((y - height * s) / n), height);
    add(added + slope * orZero(t / n), 1, slope);
  }
  const adjusted = values.slice(-MEDIAN_BUCKETS.at(-1)!);
  for (let age = 1; age <= adjusted.length; age++)
    adjusted[adjusted.length - age]! -= shape[shape.length - age]!;
  for (const count of MEDIAN_BUCKETS) {
    const middle = median(adjusted.subarray(-count));
    add(Number.isNaN(middle) ? last : middle);
  }
  return levels;
}

type Sums = [n: number, y: number, s: number, t: number, ys: number, ss: number, rt: number, tt: number];

/** Of the value over the last one (y), the shape (s), the age (t) and their products, where r is y less s. */
function weightedSums(values: Float64Array, shape: Float64Array, last: number, rate: number): Sums {
  let n = 0;
  let y = 0;
  let s = 0;
  let t = 0;
  let ys = 0;
  let ss = 0;
  let rt = 0;
  let tt = 0;
  for (let age = 0, weight = 1; age < values.length && weight > 0.01; age++) {
    const value = values[values.length - 1 - age]! - last;
    const shaped = shape[values.length - 1 - age]!;
    if (Number.isNaN(value)) continue;
    n += weight;
    y += weight * value;
    s += weight * shaped;
    t += weight * age;
    ys += weight * value * shaped;
    ss += weight * shaped * shaped;
    rt += weight * (value - shaped) * age;
    tt += weight * age * age;
    weight *= 1 - rate;
  }
  return [n, y, s, t, ys, ss, rt, tt];
}
