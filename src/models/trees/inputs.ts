// What the trees are shown of a cutoff, for each step ahead. Amounts are divided by the series' recent peak, so that
// what is learned at one size of cluster holds at another.

import { fillGaps, type History } from "../history.js";
import { lastKnown } from "../naive.js";
import { mean, median, orZero } from "../robust/statistics.js";
import { type CarryOver, type State, stateAt } from "./carry-over.js";

/** What a fit settles before it makes its rows. */
export interface Layout {
  /** In buckets. Where there is no such cycle, a few buckets stand in for it. */
  day: number;
  week: number;
  horizon: number;
  /** Null for a series without a backlog. */
  curves: CarryOver | null;
}

export interface Inputs {
  /** 0 if nothing has happened lately. */
  scale: number;
  /** For a step, counted from 0: the value that the trees forecast a change from, and what they see. */
  anchor(step: number): number;
  row(step: number): number[];
}

/** These start from what is there at the cutoff, and later ones from the last week's mean. */
export const NEAR_STEPS = 24;
const RECENT_DAYS = 14;
const RECENT_WEEKS = 4;

export function inputsAt(
  { values, hourOfWeek, backlog }: History,
  { day, week, horizon, curves }: Layout,
): Inputs {
  const state = curves && backlog && stateAt(backlog, values.length, curves, horizon);
  const last = lastKnown(values);
  const now = state ? state[backlog.isQueue ? "waiting" : "running"].all : last;
  const recent = values.subarray(-RECENT_DAYS * day);
  const scale = recent.reduce(
    (most, value) => Math.max(most, orZero(Math.abs(value))),
    Math.max(Math.abs(now), Math.abs(last)),
  );

  const filled = fillGaps(values.subarray(-Math.max(RECENT_WEEKS * week, RECENT_DAYS * day)));
  const past = (back: number): number => filled.at(-back) ?? filled[0]!;
  function usual(step: number, cycle: number, most: number): number {
    const same: number[] = [];
    for (let back = cycle - (step % cycle); same.length < most && back <= filled.length; back += cycle)
      same.push(past(back));
    return same.length > 0 ? median(same) : last;
  }
  const trailing = [day / 4, day, week].map((count) => orZero(mean(values.subarray(-Math.ceil(count)))));
  const atCutoff = [
    last,
    past(2),
    ...trailing,
    orZero(median(recent)),
    now - last,
    Math.abs(last - past(2)) + Math.abs(now - last),
  ];
  const daily: number[] = [];

  return {
    scale,
    anchor: (step) => (step < NEAR_STEPS ? now : trailing[2]!),
    row(step) {
      daily[step % day] ??= usual(step, day, RECENT_DAYS);
      const amounts = [
        ...atCutoff,
        past(day - (step % day)),
        daily[step % day]!,
        usual(step, week, RECENT_WEEKS),
      ];
      if (state) amounts.push(...stateInputs(state, step, day));
      const hour = hourOfWeek[values.length + step]!;
      return [step, hour % 24, hour, ...amounts.map((amount) => amount / scale)];
    },
  };
}

function stateInputs({ running, waiting, withinLimit }: State, step: number, day: number): number[] {
  const [stays, comes, mayStay] = [running.carried[step]!, waiting.carried[step]!, withinLimit[step]!];
  const atCutoff = [
    running.all,
    running.fresh,
    running.work / day,
    waiting.all,
    waiting.fresh,
    waiting.work / day,
  ];
  return [
    ...atCutoff,
    waiting.all - comes,
    stays + comes - running.all,
    stays,
    comes,
    mayStay,
    stays + comes,
    running.all - stays,
    running.all - mayStay,
    mayStay - stays,
  ];
}
