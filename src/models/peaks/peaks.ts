// The level that a machine's peak will stay under on a coming day. A density over the machine's own peaks gives a first
// one, and boosted trees correct that by what followed like days anywhere in the fleet. See docs/machines.md.

import { seededRandom } from "../../random.js";
import { defineForecaster, type Forecaster, type Learned } from "../forecaster.js";
import { type Forest, fitForest, predictForest } from "../trees/boosting.js";
import { FLOOR, peakQuantiles } from "./density.js";
import { highest, treeInputs } from "./inputs.js";
import { type Days, type RecentDays, recentDays, stretchOf } from "./recent-days.js";

/** In the input's units. */
export interface Peak {
  median: number;
  level: number;
  /** The highest peak of the last five weeks, faulty readings aside. */
  record: number;
}

interface State {
  stretch: number | undefined;
  /** For the next day, and for later ones. */
  corrections: ({ forest: Forest; weight: number } | null)[];
}

export const DAYS_AHEAD = 7;
const PAST_RECORD = 1.05;
const BOOSTING = { trees: 60, leaves: 8, learningRate: 0.1 };
/** A leaf needs this many days past its quantile. */
const LEAST_EXCESSES = 5;
const MOST_ROWS = [15_000, 8000];
/** The trees get at most this weight, for the next day and for later ones, and half of it with so many days past the quantile to learn from. */
const TRUST = { most: [0.5, 0.25], halfExcesses: 50 };

/** A global model of a fleet's whole days. It gives one machine's peak for each lead, in days after the last of `days`. */
export function peakModel(
  quantile: number,
): Forecaster<[fleet: Days[]], [days: Days, leads: number[]], Peak[] | undefined> {
  const tail = Math.min(quantile, 1 - quantile);
  const kindOf = (lead: number): number => Number(lead > 1);

  function firstGuess(recent: RecentDays, lead: number): { median: number; level: number; inputs: number[] } {
    const [median, level] = peakQuantiles(recent, lead, [0.5, quantile]) as [number, number];
    return { median, level, inputs: treeInputs(recent, lead, level, median) };
  }

  function learn(fleet: Days[]): Learned<State> {
    const stretch = stretchOf(fleet);
    const known = fleet.flatMap((days) =>
      [...days.peak.keys()].flatMap((day) => (Number.isNaN(days.peak[day]) ? [] : { days, day })),
    );
    const corrections = MOST_ROWS.map((most, kind) => {
      const random = seededRandom("peaks", kind);
      const [inputs, targets] = [[] as number[], [] as number[]];
      for (const { days, day } of known) {
        if (random() * known.length >= most) continue;
        const recent = recentDays(days, day - 1 - kind * Math.ceil(random() * DAYS_AHEAD), stretch);
        if (!recent || kindOf(day - recent.latest) !== kind) continue;
        const guess = firstGuess(recent, day - recent.latest);
        inputs.push(...guess.inputs);
        targets.push(Math.log((recent.peakOn(day) + FLOOR) / (guess.level + FLOOR)));
      }
      const leastRows = Math.ceil(LEAST_EXCESSES / tail);
      if (targets.length < leastRows) return null;
      const boosting = { ...BOOSTING, leastRows, quantile };
      return {
        forest: fitForest(Float64Array.from(inputs), Float64Array.from(targets), boosting),
        weight: TRUST.most[kind]! / (1 + TRUST.halfExcesses / (tail * targets.length)),
      };
    });
    return { state: { stretch, corrections }, networks: [] };
  }

  return defineForecaster(learn, ({ state: { stretch, corrections } }, days, leads) => {
    const last = days.peak.length - 1;
    const recent = recentDays(days, last, stretch);
    if (!recent) return undefined;
    const record = highest(recent.peak);
    return leads.map((fromLast) => {
      const lead = fromLast + last - recent.latest;
      const { median, level, inputs } = firstGuess(recent, lead);
      const correction = corrections[kindOf(lead)];
      const factor = correction
        ? Math.exp(predictForest(correction.forest, Float64Array.from(inputs))[0]!)
        : 1;
      const corrected = level + (correction?.weight ?? 0) * (level + FLOOR) * (factor - 1);
      // Only a machine that has passed its capacity is expected to.
      const bounded = Math.min(
        Math.max(quantile >= 0.5 ? median : 0, corrected),
        Math.max(1, median, PAST_RECORD * record),
      );
      return { median: recent.unit * median, level: recent.unit * bounded, record: recent.unit * record };
    });
  });
}
