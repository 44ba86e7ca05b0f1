import { observed } from "../history.js";
import { mean, quantile } from "../robust/statistics.js";
import { ENOUGH_DAYS, FLOOR } from "./density.js";
import { type RecentDays, WEEK_AND_DAY } from "./recent-days.js";

export const highest = (values: ArrayLike<number>, length?: number): number => quantile(values, 1, length);

/** What the trees know of a machine, for the peak `lead` days after its latest. `level` and `median` are the density's. */
export function treeInputs(recent: RecentDays, lead: number, level: number, median: number): number[] {
  const { peak } = recent;
  const top = highest(peak, WEEK_AND_DAY);
  const weekAgo = 7 * Math.ceil(lead / 7) - lead;
  const sameDays = [0, 7, 14, 21].map((more) => peak[weekAgo + more]!);
  const moves = peak.subarray(0, WEEK_AND_DAY).map((share, age) => Math.abs(share - peak[age + 1]!));
  const overTop = [
    level,
    median,
    peak[0]!,
    peak[1]!,
    highest(peak, 3),
    highest(peak, 15),
    highest(peak),
    quantile(peak, 0, WEEK_AND_DAY),
    sameDays[0]!,
    highest(sameDays),
    mean(moves),
    highest(recent.high),
    mean(recent.mean),
    ...[recent.mean, recent.evening_peak, recent.last, recent.low].map((column) => column[0]!),
  ].map((share) => (Number.isNaN(share) ? -1 : share / (top + FLOOR)));
  return [
    lead,
    level,
    median,
    top,
    peak[0]!,
    highest(peak),
    peak.indexOf(top),
    Math.min(ENOUGH_DAYS, observed(peak).length),
    ...overTop,
  ];
}
