// The distribution of a coming day's peak, as a kernel density over a machine's earlier ones, on a log scale.

import { median } from "../robust/statistics.js";
import { GROWTH, type RecentDays } from "./recent-days.js";

/** Added before the logarithm, so that the noise of an idle machine stays small. */
export const FLOOR = 0.01;
/** The same day of the week counts this many times. */
const WEEKDAY_WEIGHT = 2;
/** A kernel's width: a part for every machine, and one in proportion to how much its peak moves from day to day. */
const WIDTH = { least: 0.03, moving: 0.45 };
/** What is left of that width at a machine's capacity, which it cannot pass by much. */
const WIDTH_AT_TOP = 0.02;
const UNKNOWN_MOVE = 0.3;
/** Fewer days than this seldom show how far a machine moves, so the kernels widen, up to 2.5 times. */
export const ENOUGH_DAYS = 14;

/** The quantiles of the peak that comes `lead` days after the latest. An earlier peak weighs in inversely to its age. */
export function peakQuantiles({ peak, growth }: RecentDays, lead: number, shares: number[]): number[] {
  const grown = (share: number, age: number): number =>
    age < GROWTH.days ? Math.min(share + growth * (age + lead), Math.max(1, share)) : share;
  const peaks = peak.map(grown);
  const logs = peaks.map((peak) => Math.log(peak + FLOOR));
  const move = median(logs.subarray(0, 14).map((log, age) => Math.abs(log - logs[age + 1]!)));
  const ages = [...peaks.keys()].filter((age) => !Number.isNaN(peaks[age]));
  const doubt = Math.min(2.5, Math.max(1, 0.6 + (0.4 * ENOUGH_DAYS) / ages.length));
  const width =
    doubt * (WIDTH.least + WIDTH.moving * (Number.isNaN(move) ? UNKNOWN_MOVE : Math.min(1, move)));
  const centres = ages.map((age) => logs[age]!);
  const widths = ages.map((age) => width * (WIDTH_AT_TOP + Math.min(1, Math.abs(1 - peaks[age]!))));
  const weights = ages.map((age) => ((age + lead) % 7 === 0 ? WEEKDAY_WEIGHT : 1) / (age + lead - 0.5));
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return shares.map((share) => {
    let [low, high] = [Math.min(...centres) - 1, Math.max(...centres) + 3];
    while (high - low > 1e-3) {
      const middle = (low + high) / 2;
      let below = 0;
      for (let index = 0; index < ages.length; index++) {
        // Student's t with two degrees of freedom, whose tails are heavy.
        const distance = (middle - centres[index]!) / widths[index]!;
        below += weights[index]! * (0.5 + (0.5 * distance) / Math.sqrt(2 + distance * distance));
      }
      if (below < share * total) low = middle;
      else high = middle;
    }
    return Math.max(0, Math.exp(high) - FLOOR);
  });
}
