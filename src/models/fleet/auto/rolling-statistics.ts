import type { Fleet } from "../fleet.js";
import { fillKindsByAge, fillKindsByRunUp } from "./precedents.js";

/** An hourly job's timing drifts, so its profile forgets within about this many hours. */
const HOURS_REMEMBERED = 24;
const DAYS_REMEMBERED = 14;
/** The least scale, as a share of the fleet's spread. It keeps a near-idle machine's first burst from being huge. */
const SCALE_FLOOR = 0.5;

/** One machine's running statistics. Each array is [L], and its entry at a bucket depends on no later one. */
export interface RollingStatistics {
  machine: number;
  /** Buckets in an hour and in a day. */
  hour: number;
  day: number;
  /** The bucket of the first sample, or L. */
  first: number;
  /** NaN in gaps. */
  values: Float64Array;
  last: Float64Array;
  /** [L + 1]: the sum and number of samples before each bucket. */
  sums: Float64Array;
  counts: Float64Array;
  mean: Float64Array;
  /** The mean over about half a day. */
  level: Float64Array;
  /** What features and targets are divided by. */
  scale: Float64Array;
  lowest: Float64Array;
  highest: Float64Array;
  /** The mean absolute change between samples, over about 12 buckets and over about a day. */
  recentMotion: Float64Array;
  dailyMotion: Float64Array;
  /** Extremes that fade toward the present value. */
  peak: Float64Array;
  trough: Float64Array;
  /** The mean at this minute of past hours, and at this time of past days. */
  hourly: Float64Array;
  daily: Float64Array;
  /** [L + 1]: the sum of `daily` before each bucket. */
  dailySums: Float64Array;
  /** Which earlier moments are like this one. */
  kindsByAge: Int32Array;
  kindsByRunUp: Int32Array;
}

export function rollingStatisticsOf(fleet: Fleet, machine: number, fleetSpread: number): RollingStatistics {
  const { length, machines, stepS } = fleet;
  const column = (): Float64Array => new Float64Array(length);
  const hour = Math.max(1, Math.round(3600 / stepS));
  const day = Math.max(1, Math.round(86_400 / stepS));
  const values = column();
  for (let t = 0; t < length; t++) values[t] = fleet.values[t * machines + machine]!;
  const found = values.findIndex((value) => !Number.isNaN(value));
  const rolling: RollingStatistics = {
    machine,
    hour,
    day,
    first: found < 0 ? length : found,
    values,
    last: column(),
    sums: new Float64Array(length + 1),
    counts: new Float64Array(length + 1),
    mean: column(),
    level: column(),
    scale: column(),
    lowest: column(),
    highest: column(),
    recentMotion: column(),
    dailyMotion: column(),
    peak: column(),
    trough: column(),
    hourly: column(),
    daily: column(),
    dailySums: new Float64Array(length + 1),
    kindsByAge: new Int32Array(length),
    kindsByRunUp: new Int32Array(length),
  };
  fillStatistics(rolling, SCALE_FLOOR * fleetSpread);
  fillProfile(rolling.hourly, rolling, hour, HOURS_REMEMBERED);
  fillProfile(rolling.daily, rolling, day, DAYS_REMEMBERED);
  for (let t = 0; t < length; t++) rolling.dailySums[t + 1] = rolling.dailySums[t]! + rolling.daily[t]!;
  fillKindsByAge(rolling.kindsByAge, rolling);
  fillKindsByRunUp(rolling.kindsByRunUp, rolling);
  return rolling;
}

function fillStatistics(rolling: RollingStatistics, floor: number): void {
  const { values, first, day } = rolling;
  let last = values[first] ?? 0;
  let [lowest, highest, peak, trough, level] = [last, last, last, last, last];
  let [count, sum, mean, squares, recentMotion, dailyMotion] = [0, 0, 0, 0, 0, 0];
  for (let t = first; t < values.length; t++) {
    const value = values[t]!;
    if (!Number.isNaN(value)) {
      count++;
      sum += value;
      const surprise = value - mean;
      mean += surprise / count;
      squares += surprise * (value - mean);
      level += (value - level) / Math.min(count, Math.ceil(day / 2));
      const motion = Math.abs(value - last);
      recentMotion += (motion - recentMotion) / Math.min(count, 12);
      dailyMotion += (motion - dailyMotion) / Math.min(count, day);
      peak = Math.max(value, peak + (value - peak) / 48);
      trough = Math.min(value, trough + (value - trough) / 48);
      lowest = Math.min(lowest, value);
      highest = Math.max(highest, value);
      last = value;
    }
    rolling.last[t] = last;
    rolling.sums[t + 1] = sum;
    rolling.counts[t + 1] = count;
    rolling.mean[t] = mean;
    rolling.level[t] = level;
    // The present excursion widens the scale, so that features stay in range during an unheard-of burst.
    rolling.scale[t] = Math.sqrt(squares / count + 0.1 * (last - mean) ** 2 + floor ** 2);
    rolling.lowest[t] = lowest;
    rolling.highest[t] = highest;
    rolling.recentMotion[t] = recentMotion;
    rolling.dailyMotion[t] = dailyMotion;
    rolling.peak[t] = peak;
    rolling.trough[t] = trough;
  }
}

/** A plain mean over the first `memory` cycles, and an exponential one from then on. */
function fillProfile(
  profile: Float64Array,
  { values, mean, first }: RollingStatistics,
  period: number,
  memory: number,
): void {
  const seen = new Int32Array(period);
  for (let t = first; t < values.length; t++) {
    const phase = t % period;
    const before = seen[phase] ? profile[t - period]! : mean[t]!;
    const value = values[t]!;
    profile[t] = Number.isNaN(value) ? before : before + (value - before) / Math.min(++seen[phase]!, memory);
  }
}

/** The machines' mean standard deviation, which one wild machine sways less than a pooled one. 1 if none varies. */
export function spreadOf({ values, machines }: Fleet): number {
  const counts = new Float64Array(machines);
  const means = new Float64Array(machines);
  const squares = new Float64Array(machines);
  for (let index = 0; index < values.length; index++) {
    const value = values[index]!;
    if (Number.isNaN(value)) continue;
    const machine = index % machines;
    const surprise = value - means[machine]!;
    means[machine]! += surprise / ++counts[machine]!;
    squares[machine]! += surprise * (value - means[machine]!);
  }
  const deviations = squares
    .map((sum, machine) => Math.sqrt(sum / counts[machine]!))
    .filter((value) => value > 0);
  return deviations.reduce((sum, value) => sum + value, 0) / deviations.length || 1;
}
