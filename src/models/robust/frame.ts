// What the robust models settle once per fit, and how they pick and read their training cutoffs.

import { type History, observed } from "../history.js";
import { meanDistance, median, orZero } from "./statistics.js";

export interface Frame {
  /** The short and the long cycle in buckets, or 0 for one that the history is too short to show. */
  cycle: number;
  longCycle: number;
  /** From 0 to 1: how much better the long cycle repeats than the short one. */
  longCycleTrust: number;
  /** Growth per bucket. It is taken out before a forecast and put back after. */
  slope: number;
  nonNegative: boolean;
}

/** A rise counts as a trend when it varies by less than this share of itself. A wandering level rarely does. */
const TREND_RESIDUE = 0.35;

export function frameOf({ values }: History, seasons: number[]): Frame {
  const [cycle = 0, longCycle = 0] = seasons.filter((season) => values.length >= 1.5 * season);
  return {
    cycle,
    longCycle,
    longCycleTrust: trustIn(values, cycle, longCycle),
    slope: clearSlope(values, cycle),
    nonNegative: !values.some((y) => y < 0),
  };
}

/** The short cycle, or a few buckets to stand in for it where there is none. */
export function dayOf({ cycle }: Frame): number {
  return cycle || 6;
}

function trustIn(values: Float64Array, cycle: number, longCycle: number): number {
  if (longCycle === 0) return 0;
  const errorAt = (lag: number): number =>
    meanDistance(
      values.subarray(longCycle).map((value, index) => value - values[longCycle + index - lag]!),
      0,
    );
  return orZero(Math.max(0, 1 - (errorAt(longCycle) / errorAt(cycle)) ** 2));
}

function clearSlope(values: Float64Array, cycle: number): number {
  // Differences over whole cycles are free of the cycle.
  const unit = cycle || 1;
  const lag = unit * Math.max(1, Math.floor(values.length / 3 / unit));
  const rises = values.subarray(lag).map((value, bucket) => value - values[bucket]!);
  const slope = median(rises) / lag;
  const steady = meanDistance(rises, slope * lag) < TREND_RESIDUE * meanDistance(rises, 0);
  return steady ? slope : 0;
}

/** The values as they would be had the trend reached its height at the cutoff from the start. */
export function withoutTrend(values: Float64Array, { slope }: Frame): Float64Array {
  return slope === 0 ? values : values.map((value, bucket) => value + slope * (values.length - 1 - bucket));
}

/** Puts the trend back, and keeps a series that has never been negative from becoming so. */
export function finishForecast(forecast: Float64Array, frame: Frame, { values }: History): Float64Array {
  const floor = frame.nonNegative && !values.some((y) => y < 0) ? 0 : -Infinity;
  return forecast.map((value, step) => Math.max(floor, value + frame.slope * (step + 1)));
}

/** Lengths to rewind to, at most `limit` and spread evenly. Each ends on a known value. */
export function trainingLengths({ values }: History, frame: Frame, limit: number): number[] {
  const warmUp = Math.min(Math.max(frame.cycle, 4), Math.floor(observed(values).length / 3));
  const lengths: number[] = [];
  for (let length = Math.max(1, warmUp); length < values.length; length++) {
    if (!Number.isNaN(values[length - 1])) lengths.push(length);
  }
  return thin(lengths, limit);
}

/** At most `limit` items, in order. Golden-ratio steps can't fall in time with a cycle, as a stride can. */
export function thin<Item>(items: Item[], limit: number): Item[] {
  if (items.length <= limit) return items;
  const share = limit / items.length;
  return items.filter((_, index) => (index * 0.6180339887498949) % 1 < share).slice(-limit);
}
