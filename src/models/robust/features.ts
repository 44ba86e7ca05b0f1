// The linear model's inputs for one step, and the fixed rule: the coefficients that learning starts from.

import { dayOf, type Frame } from "./frame.js";
import type { Outlook } from "./outlook.js";
import { mean, median, orZero } from "./statistics.js";

/** Returns the inputs for a step, counted from 0, in the order of `priorCoefficients`. */
export function featuresOf(
  { adjusted, daily, weekly }: Outlook,
  frame: Frame,
  horizon: number,
): (step: number) => number[] {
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
    daily(-1) - aroundEach(daily, -1, 1, reach)[0]!,
    aroundEach(weekly, -1 - (day >> 1), 1, day >> 1)[0]!,
    past(-1 - day) - dayLevel,
  ];
  const smoothDaily = aroundEach(daily, 0, horizon, reach);
  const smoothWeekly = aroundEach(weekly, 0, horizon, reach);
  const smoothYesterday = aroundEach(past, -day, Math.min(day, horizon), reach);
  return (step) => {
    const yesterday = (step % day) - day;
    return [
      ...atCutoff,
      daily(step),
      smoothDaily[step]!,
      weekly(step),
      smoothWeekly[step]!,
      frame.cycle ? past(yesterday) - dayLevel : 0,
      frame.cycle ? smoothYesterday[step % day]! - dayLevel : 0,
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

/** Triangular averages within `reach` buckets of `count` offsets from `first` on: a moving sum of moving sums. */
function aroundEach(
  valueAt: (offset: number) => number,
  first: number,
  count: number,
  reach: number,
): Float64Array {
  const values = new Float64Array(count + 2 * reach);
  for (let index = 0; index < values.length; index++)
    values[index] = valueAt(first - reach + index) / (reach + 1) ** 2;
  for (let pass = 0; pass < 2; pass++) {
    let sum = 0;
    for (let index = 0; index < reach; index++) sum += values[index]!;
    for (let index = 0; index + reach < values.length; index++) {
      const leaving = values[index]!;
      sum += values[index + reach]!;
      values[index] = sum;
      sum -= leaving;
    }
  }
  return values;
}
