// Autoregression by least squares. The order minimises AIC with the small-sample correction of Hurvich and
// Tsai ("Regression and time series model selection in small samples", Biometrika 76, 1989).

import { defineForecaster, type Forecaster, type ModelContext, requireHistory } from "./forecaster.js";
import { fillGaps, observed } from "./history.js";
import { lastKnown } from "./naive.js";
import { addToGram, addToMoments, solveRidge } from "./ridge.js";
import { fitStandardizer, recentStandardized, type Standardizer, standardize } from "./standardize.js";
import { hasRootsWithin, scaleRoots } from "./stationarity.js";

/** In standard units. `coefficients[k]` weighs the value k + 1 buckets back. */
interface Recursion {
  intercept: number;
  coefficients: number[];
}

export interface AutoregressionState extends Standardizer, Recursion {}

const LEAST_VALUES = 6;
const MOST_LAGS = 50;
// Per row. The penalty only keeps collinear lags solvable; the floor stops rounding error from choosing among exact fits.
const PENALTY = 1e-10;
const LEAST_VARIANCE = 1e-9;

export function autoregression({ horizon, seasons }: ModelContext): Forecaster {
  return defineForecaster<AutoregressionState>(
    (history) => {
      requireHistory(history, LEAST_VALUES);
      const standardizer = fitStandardizer(history.values);
      const recursion = selectRecursion(standardize(history.values, standardizer), seasons[0] ?? 1);
      return { state: { ...standardizer, ...recursion }, networks: [] };
    },
    ({ state }, { values }) => {
      if (state.spread === 0) return new Float64Array(horizon).fill(lastKnown(values));
      const { intercept, coefficients } = state;
      const order = coefficients.length;
      const end = values.findLastIndex((value) => !Number.isNaN(value)) + 1;
      // A trailing gap is forecast through, like the horizon.
      const path = new Float64Array(order + values.length - end + horizon);
      path.set(recentStandardized(values.subarray(0, end), order, state));
      for (let time = order; time < path.length; time++) {
        let sum = intercept;
        for (let lag = 0; lag < order; lag++) sum += coefficients[lag]! * path[time - lag - 1]!;
        path[time] = sum;
      }
      return path.slice(-horizon).map((value) => state.mean + state.spread * value);
    },
  );
}

function selectRecursion(series: Float64Array, season: number): Recursion {
  const known = observed(series).length;
  const wanted = Math.max(10 * Math.log10(known), season + 2 <= MOST_LAGS ? season + 2 : 0);
  const lags = Math.floor(Math.min(wanted, MOST_LAGS, known / 4));
  const { gram, moments, squares, rows } = normalEquations(series, lags);

  let best = { aic: Number.POSITIVE_INFINITY, coefficients: [] as number[] };
  for (let order = 0; order <= lags; order++) {
    const weights = solveRidge(gram, moments, { penalty: PENALTY * rows, count: order + 1 });
    const residual = weights.reduce((rest, weight, index) => rest - weight * moments[index]!, squares);
    const parameters = order + 2;
    const aic =
      rows * Math.log(Math.max(residual / rows, LEAST_VARIANCE)) +
      (2 * parameters * rows) / Math.max(rows - parameters - 1, 0);
    if (aic < best.aic) best = { aic, coefficients: weights.slice(1) };
  }
  const coefficients = withoutGrowth(best.coefficients);
  // The gram's first column holds each lag's sum, so this intercept leaves the residuals a mean of 0.
  const sum = coefficients.reduce(
    (rest, value, lag) => rest - value * gram[(lag + 1) * (lags + 1)]!,
    moments[0]!,
  );
  return { intercept: sum / rows, coefficients };
}

/** All orders share these rows, or their AICs could not be compared. */
function normalEquations(
  series: Float64Array,
  lags: number,
): { gram: Float64Array; moments: Float64Array; squares: number; rows: number } {
  const filled = fillGaps(series);
  const gram = new Float64Array((lags + 1) ** 2);
  const moments = new Float64Array(lags + 1);
  const row = new Float64Array(lags + 1).fill(1);
  let [squares, rows] = [0, 0];
  for (let time = lags; time < series.length; time++) {
    const target = series[time]!;
    if (Number.isNaN(target)) continue;
    for (let lag = 1; lag <= lags; lag++) row[lag] = filled[time - lag]!;
    addToGram(gram, row);
    addToMoments(moments, row, target);
    squares += target ** 2;
    rows++;
  }
  return { gram, moments, squares, rows };
}

/** Shrinks explosive roots to the unit circle. A root on it stays, since that is how a ramp or a cycle goes on. */
function withoutGrowth(coefficients: number[]): number[] {
  let excess = 1e-6;
  if (hasRootsWithin(coefficients, 1 + excess)) return coefficients;
  while (!hasRootsWithin(coefficients, 1 + excess)) excess *= 1.1;
  return scaleRoots(coefficients, 1 / (1 + excess));
}
