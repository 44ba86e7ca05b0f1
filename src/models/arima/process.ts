// The multiplicative seasonal process of Box and Jenkins ("Time Series Analysis", 1970, chapter 9):
//   φ(B) Φ(Bˢ) ((1 - B)ᵈ (1 - Bˢ)ᴰ y - constant) = θ(B) Θ(Bˢ) e
// Signs are R's and statsforecast's: φ(B) = 1 - Σ ar Bᵏ and θ(B) = 1 + Σ ma Bᵏ.

import { fillGaps } from "../history.js";

export interface Differencing {
  season: number;
  differences: number;
  seasonalDifferences: number;
}

export interface Process extends Differencing {
  ar: number[];
  ma: number[];
  seasonalAr: number[];
  seasonalMa: number[];
  /** The mean of the differenced series. */
  constant: number;
}

/** A polynomial in B without its leading 1. It is sparse, so a long season costs no more than a short one. */
interface Terms {
  lags: number[];
  weights: number[];
}

/** The values that differencing uses up before the first residual. */
export function startLength({ season, differences, seasonalDifferences }: Differencing): number {
  return differences + season * seasonalDifferences;
}

/**
 * Runs the process along a series, from rest. A gap takes its own prediction and has a residual of 0, so
 * gaps appended to the series come back in `path` as its forecast.
 */
export function runProcess(
  process: Process,
  series: Float64Array,
): { path: Float64Array; residuals: Float64Array } {
  const { season, constant } = process;
  const differencing = product(
    differenceWeights(process.differences),
    differenceWeights(process.seasonalDifferences),
    season,
  );
  const ar = product(negated(process.ar), negated(process.seasonalAr), season);
  const ma = product(process.ma, process.seasonalMa, season);

  const start = startLength(process);
  const path = series.slice();
  path.set(fillGaps(series.subarray(0, start)));
  const deviations = new Float64Array(series.length);
  const residuals = new Float64Array(series.length);
  for (let time = start; time < series.length; time++) {
    const level = constant - lagged(differencing, path, time);
    const expected = lagged(ma, residuals, time) - lagged(ar, deviations, time);
    if (Number.isNaN(path[time])) path[time] = level + expected;
    else residuals[time] = path[time]! - level - expected;
    deviations[time] = path[time]! - level;
  }
  return { path, residuals };
}

export function negated(values: number[]): number[] {
  return values.map((value) => -value);
}

/** Of (1 - B)ᵒʳᵈᵉʳ, up to the second order. */
function differenceWeights(order: number): number[] {
  return [[], [-1], [-2, 1]][order]!;
}

/** (1 + Σ plain Bᵏ) (1 + Σ seasonal Bˢᵏ) */
function product(plain: number[], seasonal: number[], season: number): Terms {
  const terms: Terms = { lags: [], weights: [] };
  for (let cycle = 0; cycle <= seasonal.length; cycle++) {
    for (let lag = cycle === 0 ? 1 : 0; lag <= plain.length; lag++) {
      terms.lags.push(cycle * season + lag);
      terms.weights.push((cycle === 0 ? 1 : seasonal[cycle - 1]!) * (lag === 0 ? 1 : plain[lag - 1]!));
    }
  }
  return terms;
}

function lagged({ lags, weights }: Terms, values: Float64Array, time: number): number {
  let sum = 0;
  for (let term = 0; term < lags.length; term++) {
    if (lags[term]! <= time) sum += weights[term]! * values[time - lags[term]!]!;
  }
  return sum;
}
