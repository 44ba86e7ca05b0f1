// Seasonal ARIMA on the shortest season, with its orders chosen from the data.

import { defineForecaster, type Forecaster, type ModelContext, requireHistory } from "../forecaster.js";
import { lastKnown } from "../naive.js";
import { fitStandardizer, type Standardizer, standardize } from "../standardize.js";
import { chooseDifferencing } from "./differencing.js";
import { type Process, runProcess, startLength } from "./process.js";
import { searchOrders } from "./search.js";

/** The process is that of the standardised series. */
export interface ArimaState extends Standardizer, Process {}

const LEAST_VALUES = 8;
// Fitting and predicting read the larger of these two spans, which bounds their cost.
const RECENT_VALUES = 1024;
const RECENT_SEASONS = 10;

export function seasonalArima({ horizon, seasons }: ModelContext): Forecaster {
  const season = seasons[0] ?? 1;
  return defineForecaster<ArimaState>(
    (history) => {
      requireHistory(history, LEAST_VALUES);
      const values = recent(history.values, season);
      const standardizer = fitStandardizer(values);
      const series = standardize(values, standardizer);
      const process = searchOrders(series, chooseDifferencing(series, season));
      return { state: { ...standardizer, ...process }, networks: [] };
    },
    ({ state }, history) => {
      const values = recent(history.values, state.season);
      if (state.spread === 0 || values.length < startLength(state)) {
        return new Float64Array(horizon).fill(lastKnown(values));
      }
      const series = new Float64Array(values.length + horizon).fill(Number.NaN);
      series.set(standardize(values, state));
      const { path } = runProcess(state, series);
      return path.slice(-horizon).map((value) => state.mean + state.spread * value);
    },
  );
}

/** The latest stretch that holds enough known values. It starts on one. */
function recent(values: Float64Array, season: number): Float64Array {
  let wanted = Math.max(RECENT_VALUES, RECENT_SEASONS * season);
  let start = values.length;
  for (let time = values.length - 1; time >= 0 && wanted > 0; time--) {
    if (Number.isNaN(values[time])) continue;
    start = time;
    wanted--;
  }
  return values.subarray(start);
}
