// A series at one cutoff, taken apart into a level, two cycles and the recent departures from them. The
// comments say day and week for the short and the long cycle, as they are for hourly data.

import { observed } from "../history.js";
import { dayOf, type Frame, withoutTrend } from "./frame.js";
import { mean, median, orZero } from "./statistics.js";

/** Offsets count buckets from the cutoff: 0 is the first one forecast, and -1 the last one seen. */
export interface Outlook {
  level: number;
  /** The unit of everything below. 0 for a series that has not moved. */
  spread: number;
  /** The last two weeks' values less the level, and the same without the daily shape. Neither has gaps. */
  recent: Float64Array;
  adjusted: Float64Array;
  /** The least and the most that a forecast may be. */
  bounds: [number, number];
  /** The usual departure from a day's level. */
  daily(offset: number): number;
  /** What earlier weeks added to the daily shape. */
  weekly(offset: number): number;
}

const LEVEL_DAYS = 14;
const SHAPE_DAYS = 21;
const SHAPE_WEEKS = 4;
/** Values within about this many spreads of the level pass through asinh unchanged. */
const SQUASH = 3;
/** sinh would blow up an overshoot, so forecasts stay this close to the recent range. */
const HEADROOM = 0.5;

export function outlookOf(history: Float64Array, frame: Frame): Outlook {
  const day = dayOf(frame);
  const all = withoutTrend(history, frame);
  const known = observed(all).slice(-LEVEL_DAYS * day);
  const level = orZero(median(known));
  // The median distance ignores spikes but is 0 for a sparse series, so a little of the mean one is kept.
  const distances = known.map((value) => Math.abs(value - level));
  const spread = orZero(0.8 * median(distances) + 0.2 * mean(distances));
  const span = Math.max(SHAPE_DAYS * day, SHAPE_WEEKS * frame.longCycle);
  const values = all.slice(-span).map((value) => squash(value, { level, spread }));

  const daily = periodic(shapeOf(values, frame.cycle, SHAPE_DAYS));
  const rest = values.map((value, bucket) => value - daily(bucket - values.length));
  const weekly = periodic(shapeOf(rest, frame.longCycle, SHAPE_WEEKS));
  const adjusted = fadeOverGaps(rest.slice(-LEVEL_DAYS * day), day);
  const recent = adjusted.map((value, bucket) => value + daily(bucket - adjusted.length));
  const bounds: [number, number] = [
    recent.reduce((least, value) => Math.min(least, value), 0) - HEADROOM,
    recent.reduce((most, value) => Math.max(most, value), 0) + HEADROOM,
  ];
  return { level, spread, recent, adjusted, bounds, daily, weekly };
}

/** asinh tames spikes, and leaves medians where they were because it keeps order. */
export function squash(value: number, { level, spread }: Pick<Outlook, "level" | "spread">): number {
  return SQUASH * Math.asinh((value - level) / (spread || Infinity) / SQUASH);
}

export function unsquash(
  value: number,
  { level, spread, bounds: [least, most] }: Pick<Outlook, "level" | "spread" | "bounds">,
): number {
  return level + spread * SQUASH * Math.sinh(Math.min(most, Math.max(least, value)) / SQUASH);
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
