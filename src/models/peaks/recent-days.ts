// A machine's last days, as shares of what it holds now. D counts days.

import { observed } from "../history.js";
import { median, quantile } from "../robust/statistics.js";

const READINGS = ["peak", "high", "mean", "low", "evening_peak", "last"] as const;
export const DAY_COLUMNS = [...READINGS, "capacity", "size"] as const;

/** One machine's columns of `machine_days`. Each is [D], and NaN on a day without a reading. */
export type Days = Record<(typeof DAY_COLUMNS)[number], Float64Array>;

/** Readings come first on the latest day that has one. */
export interface RecentDays extends Record<(typeof READINGS)[number], Float64Array> {
  latest: number;
  /** The reading that a share of 1 stands for. */
  unit: number;
  /** How much the peak has lately risen each day, if it has done so steadily. */
  growth: number;
  /** Any day's peak, a later one's too, on this scale. */
  peakOn(day: number): number;
}

/** A machine needs a reading in this many last days. */
export const WEEK_AND_DAY = 8;
const MOST_DAYS = 35;
/** Real readings pass a machine's capacity by less. */
const CEILING = 1.25;
export const GROWTH = { days: 10, leastPairs: 10, rising: 0.85 };

/** Undefined where readings fit the capacities. Otherwise those say nothing, and twice the fleet's usual top stands in. */
export function stretchOf(fleet: Days[]): number | undefined {
  const shares = (days: Days, column: Float64Array): Float64Array =>
    column.map((value, day) => value / days.capacity[day]!);
  const highs = fleet.map((days) => observed(shares(days, days.high)));
  // One faulty day of a new machine proves nothing.
  const least = Math.min(
    3,
    highs.reduce((most, { length }) => Math.max(most, length), 0),
  );
  if (!highs.some((own) => own.length >= least && median(own) > CEILING)) return undefined;
  const tops = fleet.map((days) => quantile(shares(days, days.peak), 0.9));
  return 2 * quantile(tops, 0.99);
}

/** Of the days up to `last`. Readings from before a machine was resized count as they would have at its latest size. */
export function recentDays(days: Days, last: number, stretch: number | undefined): RecentDays | undefined {
  let latest = last;
  while (latest > last - WEEK_AND_DAY && !Number.isFinite(days.peak[latest])) latest--;
  if (latest <= last - WEEK_AND_DAY) return undefined;
  function shareOn(column: Float64Array, day: number): number {
    let share = column[day]! / days.capacity[day]!;
    if (stretch) share /= stretch;
    // A few readings far past the capacity are faults of the meter.
    else if (share > CEILING)
      share =
        [days.high, days.last]
          .map((other) => other[day]! / days.capacity[day]!)
          .find((other) => other <= CEILING) ?? CEILING;
    return (Math.max(0, share) * days.size[day]!) / days.size[latest]!;
  }
  const back = (name: keyof Days, length: number): Float64Array =>
    new Float64Array(length).map((_, age) => shareOn(days[name], latest - age));
  const peak = back("peak", MOST_DAYS);
  return {
    peak,
    high: back("high", WEEK_AND_DAY),
    mean: back("mean", WEEK_AND_DAY),
    low: back("low", 1),
    evening_peak: back("evening_peak", 1),
    last: back("last", 1),
    latest,
    unit: days.capacity[latest]! * (stretch ?? 1),
    growth: growthOf(peak),
    peakOn: (day) => shareOn(days.peak, day),
  };
}

/** Theil and Sen's slope, if nearly every later day lies above every earlier one. */
function growthOf(peaks: Float64Array): number {
  const slopes: number[] = [];
  for (let later = 0; later < GROWTH.days; later++) {
    for (let earlier = later + 1; earlier < GROWTH.days; earlier++) {
      const slope = (peaks[later]! - peaks[earlier]!) / (earlier - later);
      if (!Number.isNaN(slope)) slopes.push(slope);
    }
  }
  const rising = slopes.filter((slope) => slope > 0).length;
  return slopes.length >= GROWTH.leastPairs && rising >= GROWTH.rising * slopes.length ? median(slopes) : 0;
}
