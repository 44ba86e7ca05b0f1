// How often to difference. AIC cannot compare fits to differently differenced data, so tests decide.

import { fillGaps, observed } from "../history.js";
import { fitStandardizer } from "../standardize.js";
import type { Differencing } from "./process.js";

/** The threshold of R's `nsdiffs` and of statsforecast. */
const STRONG_SEASON = 0.64;
/** The 5% critical value of the KPSS test around a level. */
const KPSS_CRITICAL = 0.463;
/** In standard units, a smaller spread is rounding error. */
const LEAST_SPREAD = 1e-9;
const LEAST_ROWS = 4;

/** `series` is in standard units. A season of 1 is none. */
export function chooseDifferencing(series: Float64Array, season: number): Differencing {
  const seasonal = difference(series, season);
  const isSeasonal =
    season > 1 &&
    observed(seasonal).length >= Math.max(season, LEAST_ROWS) &&
    seasonalStrength(series, season) > STRONG_SEASON;
  const seasonalDifferences = Number(isSeasonal);
  let rest = isSeasonal ? seasonal : series;
  let differences = 0;
  // More than two differences in all would extrapolate a parabola.
  while (differences + seasonalDifferences < 2 && kpss(observed(rest)) > KPSS_CRITICAL) {
    rest = difference(rest, 1);
    differences++;
  }
  return { season, differences, seasonalDifferences };
}

function difference(series: Float64Array, lag: number): Float64Array {
  return series.subarray(lag).map((value, time) => value - series[time]!);
}

/**
 * The share of the detrended variance that the season explains (Wang, Smith and Hyndman, "Characteristic-based
 * clustering for time series data", 2006), from a classical decomposition in place of STL.
 */
function seasonalStrength(series: Float64Array, season: number): number {
  const sums = [0];
  for (const value of fillGaps(series)) sums.push(sums.at(-1)! + value);
  const detrended = series.map((value, time) => {
    const from = Math.min(Math.max(time - Math.floor(season / 2), 0), series.length - season);
    return value - (sums[from + season]! - sums[from]!) / season;
  });
  const { spread } = fitStandardizer(detrended);
  if (spread < LEAST_SPREAD) return 0;

  // Each phase's mean costs a degree of freedom, or two cycles of noise would look half seasonal.
  let [squares, freedom] = [0, 0];
  for (let phase = 0; phase < season; phase++) {
    const cycles = Math.ceil((series.length - phase) / season);
    const known = observed(new Float64Array(cycles).map((_, cycle) => detrended[cycle * season + phase]!));
    squares += known.length * fitStandardizer(known).spread ** 2;
    freedom += Math.max(known.length - 1, 0);
  }
  return 1 - squares / freedom / spread ** 2;
}

/** Kwiatkowski, Phillips, Schmidt and Shin, Journal of Econometrics 54, 1992. It is large for a wandering level. */
function kpss(values: Float64Array): number {
  const { mean, spread } = fitStandardizer(values);
  const count = values.length;
  if (count <= LEAST_ROWS || spread < LEAST_SPREAD) return 0;
  const centred = values.map((value) => value - mean);
  const lags = Math.floor((3 * Math.sqrt(count)) / 13);
  let longRunVariance = spread ** 2;
  for (let lag = 1; lag <= lags; lag++) {
    const covariance =
      centred.subarray(lag).reduce((sum, value, time) => sum + value * centred[time]!, 0) / count;
    longRunVariance += 2 * (1 - lag / (lags + 1)) * covariance;
  }
  let [partialSum, squares] = [0, 0];
  for (const value of centred) {
    partialSum += value;
    squares += partialSum ** 2;
  }
  return squares / (count ** 2 * longRunVariance);
}
