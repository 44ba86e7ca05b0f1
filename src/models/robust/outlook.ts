// A series at one cutoff, taken apart into a level, two cycles and the recent departures from them. The
// comments say day and week for the short and the long cycle, as they are for hourly data.

import { observed } from "../history.js";
import { type Frame, withoutTrend } from "./frame.js";
import { mean, meanDistance, median, orZero } from "./statistics.js";

/** Offsets count buckets from the cutoff: 0 is the first one forecast, and -1 the last one seen. */
export interface Outlook {
  level: number;
  /** The unit of everything below. 0 for a series that has not moved. */
  spread: number;
  /** The last week's values less the level, and the same without the daily shape. Neither has gaps. */
  recent: Float64Array;
  adjusted: Float64Array;
  /** The usual departure from a day's level. */
  daily(offset: number): number;
  /** What earlier weeks added to the daily shape. */
  weekly(offset: number): number;
}

const LEVEL_DAYS = 7;
const SHAPE_DAYS = 21;
const SHAPE_WEEKS = 4;
/** Stands in for a day where there is no cycle. */
const PLAIN_DAY = 6;
const SQUASH = 2;

export function dayOf({ cycle }: Frame): number {
  return cycle || PLAIN_DAY;
}

export function outlookOf(history: Float64Array, frame: Frame): Outlook {
  const day = dayOf(frame);
  const all = withoutTrend(history, frame);
  const week = observed(all).slice(-LEVEL_DAYS * day);
  const level = orZero(median(week));
  const spread = orZero(meanDistance(week, level));
  const span = Math.max(SHAPE_DAYS * day, SHAPE_WEEKS * frame.longCycle);
  const values = all.slice(-span).map((value) => squash(value, { level, spread }));

  const daily = periodic(shapeOf(values, frame.cycle, SHAPE_DAYS));
  const rest = values.map((value, bucket) => value - daily(bucket - values.length));
  const weekly = periodic(shapeOf(rest, frame.longCycle, SHAPE_WEEKS));
  const adjusted = fadeOverGaps(rest.slice(-LEVEL_DAYS * day), day);
  const recent = adjusted.map((value, bucket) => value + daily(bucket - adjusted.length));
  return { level, spread, recent, adjusted, daily, weekly };
}

/** asinh tames spikes, and leaves medians where they were because it keeps order. */
export function squash(value: number, { level, spread }: Pick<Outlook, "level" | "spread">): number {
  return SQUASH * Math.asinh((value - level) / (spread || Infinity) / SQUASH);
}

export function unsquash(value: number, { level, spread }: Outlook): number {
  return level + spread * SQUASH * Math.sinh(value / SQUASH);
}

/** The mean of the last `count` values. */
export function trailingMean(values: Float64Array, count: number): number {
  return orZero(mean(values.subarray(-Math.max(1, Math.round(count)))));
}

/** For each place in the cycle, the median over past cycles of the departure from that cycle's own median. */
function shapeOf(values: Float64Array, period: number, maxCycles: number): Float64Array {
  if (period === 0 || values.length < period) return new Float64Array(1);
  const cycles = Math.min(maxCycles, Math.ceil(values.length / period));
  const levels = Array.from({ length: cycles }, (_, back) => {
    const start = Math.max(0, values.length - (back + 1) * period);
    return median(values.subarray(start, start + period));
  });
  const departures = new Float64Array(cycles);
  return new Float64Array(period).map((_, place) => {
    for (let back = 0; back < cycles; back++) {
      const bucket = values.length - (back + 1) * period + place;
      departures[back] = bucket < 0 ? Number.NaN : values[bucket]! - levels[back]!;
    }
    return orZero(median(departures));
  });
}

function periodic(shape: Float64Array): (offset: number) => number {
  return (offset) => shape[((offset % shape.length) + shape.length) % shape.length]!;
}

/** A departure seen before a gap says less the longer the gap runs. */
function fadeOverGaps(departures: Float64Array, day: number): Float64Array {
  let last = 0;
  return departures.map((value) => {
    last = Number.isNaN(value) ? last * (1 - 1 / day) : value;
    return last;
  });
}
