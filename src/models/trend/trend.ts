// Daily means, months ahead. A few weeks cannot tell growth from a wandering level, so every way to read them counts by
// how well it fits, and the bands hold their disagreement too.

import { observed } from "../history.js";
import { mean, median, orZero } from "../robust/statistics.js";
import { advance, type Filtered, filter, type Structure } from "./kalman.js";
import { mixtureQuantile } from "./mixture.js";

export const TREND_QUANTILES = [0.1, 0.9, 0.95];

export interface TrendForecast {
  /** By day ahead. */
  mean: Float64Array;
  /** [TREND_QUANTILES][day]: how far each lies above the mean of that day, and of the seven days up to it. */
  day: Float64Array[];
  week: Float64Array[];
}

interface Path {
  mean: Float64Array;
  daySd: Float64Array;
  weekSd: Float64Array;
}

export const LEAST_DAYS = 14;
const MOST_DAYS = 730;

const STEADY = { damping: 1, slope: 0 };
/** `compounds` has the slope grow with the level. */
const TRENDS: (Omit<Structure, "level" | "memory"> & { prior: number; compounds?: boolean })[] = [
  { prior: 6, damping: 0, slope: 0, firstSlope: 0 },
  { prior: 0.15, damping: 0.95, slope: 0.03, firstSlope: 0.1 },
  { prior: 0.15, damping: 0.99, slope: 0.01, firstSlope: 0.1 },
  { prior: 0.1, damping: 0.998, slope: 0.03, firstSlope: 3 },
  { prior: 1.5, ...STEADY, firstSlope: 0.15 },
  { prior: 1.5, ...STEADY, firstSlope: 3 },
  { prior: 0.3, ...STEADY, firstSlope: 0.15, compounds: true },
  { prior: 0.3, ...STEADY, firstSlope: 3, compounds: true },
];
const LEVELS = [0, 0.15, 0.4, 1, 5];
const MEMORIES = [0, 0.4, 0.7, 0.92];
/** The odds of a level that keeps to its trend, which is the simpler story, and of one that wanders around a steady trend. */
const STILL_PRIOR = 12;
const WANDERING_PRIOR = 0.4;
/** No history shows that its trend will outlast it. This is the chance that it fades after as long again. */
const FADING_SHARE = 0.7;
/** Growth of over 1% a day does not go on for months. */
const MOST_GROWTH = 0.01;

/** `history` has a value for each day, with NaN for a gap. */
export function forecastTrend(history: Float64Array, days: number): TrendForecast {
  const recent = history.subarray(-MOST_DAYS);
  const values = recent.subarray(recent.findIndex((value) => !Number.isNaN(value)));
  const weekdays = weekdayEffects(values);
  const plain = values.map((value, day) => value - weekdays.effects[day % 7]!);
  const { state } = filter(plain, { ...STEADY, firstSlope: 3, level: 0, memory: 0 });
  const growth = Math.min(MOST_GROWTH, Math.max(0, orZero(state.slope / mean(plain))));
  const fits = TRENDS.flatMap(({ prior, compounds, damping, slope, firstSlope }) =>
    LEVELS.flatMap((level) =>
      MEMORIES.map((memory) => {
        const fit = filter(plain, {
          damping: compounds ? 1 + growth : damping,
          slope,
          firstSlope,
          level,
          memory,
        });
        const odds = level === 0 ? STILL_PRIOR : slope === 0 && firstSlope > 0 ? WANDERING_PRIOR : 1;
        return { fit, score: fit.logLikelihood + Math.log(prior * odds) };
      }),
    ),
  );
  const best = Math.max(...fits.map(({ score }) => score));
  const likely = fits.filter(({ score }) => score > best - 4.5);
  const weights = likely.map(({ score }) => Math.exp(score - best));
  const total = weights.reduce((sum, weight) => sum + weight);
  // The noise's size is itself an estimate, as with Student's t.
  const count = observed(values).length;
  const widening = count / (count - 3 - weekdays.fitted);
  const paths = likely.flatMap(({ fit }, index) => {
    const share = weights[index]! / total;
    const pathWith = (fades: boolean, part: number): Path & { share: number } =>
      Object.assign(pathOf(fit, days, { widening, known: count, fades }), { share: part * share });
    return fit.structure.damping > 0.995 && days > count
      ? [pathWith(true, FADING_SHARE), pathWith(false, 1 - FADING_SHARE)]
      : [pathWith(false, 1)];
  });

  const means = new Float64Array(days);
  for (let day = 0; day < days; day++) {
    // As departures from the first, so that equal ones give exactly that.
    let sum = 0;
    for (let index = 1; index < paths.length; index++)
      sum += paths[index]!.share * (paths[index]!.mean[day]! - paths[0]!.mean[day]!);
    means[day] = paths[0]!.mean[day]! + sum;
  }
  const offsetsOf = (sd: "daySd" | "weekSd"): Float64Array[] =>
    TREND_QUANTILES.map((quantile) =>
      interpolated(days, (day) => {
        const parts = paths.map((path) => ({
          share: path.share,
          mean: path.mean[day]! - means[day]!,
          sd: path[sd][day]!,
        }));
        return (quantile < 0.5 ? Math.min : Math.max)(0, mixtureQuantile(parts, quantile));
      }),
    );
  return {
    day: offsetsOf("daySd"),
    week: offsetsOf("weekSd"),
    mean: means.map((value, day) => value + weekdays.effects[(values.length + day) % 7]!),
  };
}

/** A smooth function of the day, worked out at days ever further apart. */
function interpolated(days: number, at: (day: number) => number): Float64Array {
  const values = new Float64Array(days).fill(at(0));
  for (let from = 0; from < days - 1; ) {
    const to = Math.min(days - 1, Math.ceil(1.4 * from + 1));
    const rise = (at(to) - values[from]!) / (to - from);
    for (; from < to; from++) values[from + 1] = values[from]! + rise;
  }
  return values;
}

/** After `known` days the level wanders, and the slope fades if it is to. */
function pathOf(
  { structure, state: last, variance: estimated }: Filtered,
  days: number,
  { widening, known, fades }: { widening: number; known: number; fades: boolean },
): Path {
  const later = {
    ...structure,
    level: Math.max(structure.level, LEVELS[1]!),
    ...(fades && { damping: 1 - 2 / known }),
  };
  const variance = widening * estimated;
  const state = { ...last };
  const path = {
    mean: new Float64Array(days),
    daySd: new Float64Array(days),
    weekSd: new Float64Array(days),
  };
  const levelVariances = new Float64Array(days);
  // Of the mean of seven days' noise.
  const weekNoise =
    (7 + [1, 2, 3, 4, 5, 6].reduce((sum, lag) => sum + 2 * (7 - lag) * structure.memory ** lag, 0)) / 49;
  for (let day = 0; day < days; day++) {
    advance(state, day < known ? structure : later);
    levelVariances[day] = state.ll;
    path.mean[day] = state.level + state.noise;
    path.daySd[day] = Math.sqrt(variance * (state.ll + 2 * state.ln + state.nn));
    // The days ahead make that share of the week, and are about as sure as the middle one.
    const ahead = Math.min(day + 1, 7);
    path.weekSd[day] = Math.sqrt(
      variance * ((ahead / 7) ** 2 * levelVariances[day - (ahead >> 1)]! + (ahead / 7) * weekNoise),
    );
  }
  return path;
}

/** By day modulo 7, from the last 12 weeks, and shrunk as far as noise explains them. `fitted` counts what they cost. */
function weekdayEffects(values: Float64Array): { effects: number[]; fitted: number } {
  const byWeekday: number[][] = Array.from({ length: 7 }, () => []);
  for (let day = Math.max(3, values.length - 87); day < values.length - 3; day++) {
    const week = values.subarray(day - 3, day + 4);
    if (observed(week).length === 7) byWeekday[day % 7]!.push(values[day]! - mean(week));
  }
  const middles = byWeekday.map((departures) => orZero(median(departures)));
  const [all, centre] = [byWeekday.flat().length, mean(middles)];
  const within = byWeekday.flatMap((departures, weekday) =>
    departures.map((each) => (each - middles[weekday]!) ** 2),
  );
  // A median's variance is about half as much again as a mean's.
  const chance = all > 7 ? (1.5 * 7 * mean(within)) / (all - 7) : Infinity;
  const trust = orZero(Math.max(0, 1 - chance / mean(middles.map((middle) => (middle - centre) ** 2))));
  return { effects: middles.map((middle) => trust * (middle - centre)), fitted: 6 * trust };
}
