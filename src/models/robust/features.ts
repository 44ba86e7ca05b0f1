// The linear model's inputs for one step, and the coefficients that it starts from.

import type { Frame } from "./frame.js";
import { dayOf, type Outlook, trailingMean } from "./outlook.js";
import { median, orZero } from "./statistics.js";

const FAST = 0.85;
const SLOW = 0.5;
const SLOWFADE = 0.99;
const DAILY = 0.5;
const SMOOTHDAILY = 0.4;
const WEEKLY = 0.2;
const YDAY = 0.05;

/** Returns the inputs for a step, counted from 0. */
export function featuresOf(outlook: Outlook, frame: Frame): (step: number) => number[] {
  const { adjusted, daily, weekly } = outlook;
  const day = dayOf(frame);
  const reach = Math.max(1, Math.round(day / 12));
  const dayLevel = orZero(median(adjusted.subarray(-day)));
  const last = adjusted.at(-1) ?? 0;
  const past = (offset: number): number => adjusted.at(offset) ?? 0;
  const atCutoff = [
    last - dayLevel,
    dayLevel,
    last - (adjusted.at(-2) ?? last),
    trailingMean(adjusted, 3) - dayLevel,
    trailingMean(adjusted, Math.max(4, day / 3)) - dayLevel,
    trailingMean(adjusted, 3 * day),
    daily(-1),
    daily(-1) - around(daily, -1, reach),
    weekly(-1),
    around(weekly, -1 - (day >> 1), day >> 1),
    past(-1 - day) - dayLevel,
  ];
  return (step) => {
    const yesterday = (step % day) - day;
    return [
      ...atCutoff,
      daily(step),
      around(daily, step, reach),
      weekly(step),
      around(weekly, step, reach),
      frame.cycle ? past(yesterday) - dayLevel : 0,
      frame.cycle ? around((offset) => past(Math.min(offset, -1)), yesterday, reach) - dayLevel : 0,
    ];
  };
}

/** The daily shape, plus the latest departure fading into the day's level, and that into the week's. */
export function priorCoefficients(step: number): number[] {
  const fast = FAST ** (step + 1);
  const slow = fast + (1 - fast) * SLOW * SLOWFADE ** step;
  return [
    fast,
    slow,
    0,
    0,
    0,
    0,
    fast * (1 - DAILY - SMOOTHDAILY),
    fast * SMOOTHDAILY,
    -fast * WEEKLY,
    0,
    0,
    DAILY,
    SMOOTHDAILY,
    WEEKLY / 2,
    WEEKLY / 2,
    0,
    YDAY * (1 - fast),
  ];
}

/** A triangular average within `reach` buckets of `offset`. */
function around(valueAt: (offset: number) => number, offset: number, reach: number): number {
  let sum = 0;
  for (let shift = -reach; shift <= reach; shift++) {
    sum += (reach + 1 - Math.abs(shift)) * valueAt(offset + shift);
  }
  return sum / (reach + 1) ** 2;
}
