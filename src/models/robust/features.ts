// The linear model's inputs for one step, and the fixed rule: the coefficients that learning starts from.

import { dayOf, type Frame } from "./frame.js";
import type { Outlook } from "./outlook.js";
import { mean, median, orZero } from "./statistics.js";

/** Returns the inputs for a step, counted from 0, in the order of `priorCoefficients`. */
export function featuresOf({ adjusted, daily, weekly }: Outlook, frame: Frame): (step: number) => number[] {
  const day = dayOf(frame);
  const reach = Math.max(1, Math.round(day / 12));
  const dayLevel = orZero(median(adjusted.subarray(-day)));
  const past = (offset: number): number => adjusted.at(Math.min(offset, -1)) ?? dayLevel;
  const trailing = (count: number): number => orZero(mean(adjusted.subarray(-Math.round(count))));
  const atCutoff = [
    past(-1) - dayLevel,
    dayLevel,
    frame.longCycle ? orZero(median(adjusted.subarray(-frame.longCycle))) : 0,
    daily(-1),
    weekly(-1),
    past(-1) - past(-2),
    trailing(3) - dayLevel,
    trailing(Math.max(4, day / 3)) - dayLevel,
    trailing(3 * day),
    daily(-1) - around(daily, -1, reach),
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
      frame.cycle ? around(past, yesterday, reach) - dayLevel : 0,
    ];
  };
}

/** Both shapes, plus the latest departure fading into the day's level, and that into the long-run level. */
export function priorCoefficients(step: number, { longCycleTrust }: Frame): number[] {
  // Where weeks repeat, the last day says little: a quiet Sunday is no sign of a quiet Monday.
  const blend = (usual: number, trusted: number): number => usual + longCycleTrust * (trusted - usual);
  const fast = 0.85 ** (step + 1);
  const slow = fast + (1 - fast) * 0.75 * 0.99 ** step;
  return Object.values({
    lastDeparture: fast,
    dayLevel: blend(slow, fast),
    weekLevel: blend(0, 1 - fast),
    dailyAtCutoff: 0,
    weeklyAtCutoff: blend(-0.3, -1) * fast,
    lastChange: 0,
    lastThree: 0,
    lastThirdOfDay: 0,
    lastThreeDays: 0,
    dailyRoughnessAtCutoff: blend(0.4, 0) * fast,
    weeklyOverLastDay: 0,
    cutoffYesterday: 0,
    daily: blend(0.6, 1),
    smoothDaily: blend(0.4, 0),
    weekly: blend(0.15, 1),
    smoothWeekly: blend(0.15, 0),
    yesterday: 0,
    smoothYesterday: blend(0.05, 0) * (1 - fast),
  });
}

/** A triangular average within `reach` buckets of `offset`. */
function around(valueAt: (offset: number) => number, offset: number, reach: number): number {
  let sum = 0;
  for (let shift = -reach; shift <= reach; shift++) {
    sum += (reach + 1 - Math.abs(shift)) * valueAt(offset + shift);
  }
  return sum / (reach + 1) ** 2;
}
