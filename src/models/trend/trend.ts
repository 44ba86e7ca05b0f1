// Daily means, months ahead. A few weeks cannot tell growth from a wandering level, so every way to read them counts by
// how well it fits, and the bands hold their disagreement too.

import { observed } from "../history.js";
import { mean, median, orZero } from "../robust/statistics.js";
import { advance, type Filtered, filter, type Structure } from "./kalman.js";

/** By day ahead. */
export interface TrendForecast {
  mean: Float64Array;
  /** The standard deviations of a day's mean, and of the mean of the seven days up to it. */
  daySd: Float64Array;
  weekSd: Float64Array;
}

export const LEAST_DAYS = 14;
const MOST_DAYS = 730;

const TRENDS = [
  { prior: 4, damping: 0, slope: 0, firstSlope: 0 },
  { prior: 1, damping: 0.95, slope: 0.03, firstSlope: 0.1 },
  { prior: 1, damping: 0.99, slope: 0.01, firstSlope: 0.1 },
  { prior: 0.5, damping: 0.998, slope: 0.03, firstSlope: 3 },
  { prior: 1, damping: 0.999, slope: 0.003, firstSlope: 0.3 },
  { prior: 1, damping: 1, slope: 0, firstSlope: 0.05 },
  { prior: 1, damping: 1, slope: 0, firstSlope: 3 },
];
const STRUCTURES: (Structure & { prior: number })[] = TRENDS.flatMap((trend) =>
  [0, 0.1, 0.3, 1, 5].flatMap((level) => [0, 0.4, 0.75].map((memory) => ({ ...trend, level, memory }))),
);

/** `history` has a value for each day, with NaN for a gap. */
export function forecastTrend(history: Float64Array, days: number): TrendForecast {
  const recent = history.subarray(-MOST_DAYS);
  const values = recent.subarray(recent.findIndex((value) => !Number.isNaN(value)));
  const weekdays = weekdayEffects(values);
  const plain = values.map((value, day) => value - weekdays.effects[day % 7]!);
  const fits = STRUCTURES.map((structure) => filter(plain, structure));
  const best = Math.max(...fits.map(({ logLikelihood }) => logLikelihood));
  const likely = fits
    .map((fit, index) => ({ fit, weight: STRUCTURES[index]!.prior * Math.exp(fit.logLikelihood - best) }))
    .filter(({ weight }) => weight > 0.03);
  const total = likely.reduce((sum, { weight }) => sum + weight, 0);
  const paths = likely.map(({ fit, weight }) => Object.assign(pathOf(fit, days), { share: weight / total }));

  // The noise's size is itself an estimate, as with Student's t.
  const count = observed(values).length;
  const widening = Math.sqrt(count / (count - 3 - weekdays.fitted));
  const forecast = {
    mean: new Float64Array(days),
    daySd: new Float64Array(days),
    weekSd: new Float64Array(days),
  };
  for (let day = 0; day < days; day++) {
    const base = paths[0]!.mean[day]!;
    let shift = 0;
    let squares = 0;
    let daySd = 0;
    let weekSd = 0;
    for (const path of paths) {
      shift += path.share * (path.mean[day]! - base);
      squares += path.share * (path.mean[day]! - base) ** 2;
      daySd += path.share * path.daySd[day]!;
      weekSd += path.share * path.weekSd[day]!;
    }
    const disagreement = Math.max(0, squares - shift ** 2);
    forecast.mean[day] = base + shift + weekdays.effects[(values.length + day) % 7]!;
    forecast.daySd[day] = Math.sqrt((widening * daySd) ** 2 + disagreement);
    forecast.weekSd[day] = Math.sqrt((widening * weekSd) ** 2 + disagreement);
  }
  return forecast;
}

function pathOf({ structure, state: last, variance }: Filtered, days: number): TrendForecast {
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
    advance(state, structure);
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
