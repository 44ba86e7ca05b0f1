// The two yardsticks (Hyndman and Athanasopoulos, "Forecasting: Principles and Practice", section 5.2).

import { defineForecaster, type Forecaster, type ModelContext, requireHistory } from "./forecaster.js";

export function naive({ horizon }: ModelContext): Forecaster {
  return repeatLatest(1, horizon);
}

export function seasonalNaive({ horizon, seasons }: ModelContext): Forecaster {
  return repeatLatest(seasons[0] ?? 1, horizon);
}

/** 0 for a series with no known value. */
export function lastKnown(values: Float64Array): number {
  return values.findLast((value) => !Number.isNaN(value)) ?? 0;
}

function repeatLatest(period: number, horizon: number): Forecaster {
  return defineForecaster(
    (history) => {
      requireHistory(history, period);
      return { state: { period }, networks: [] };
    },
    ({ state }, { values }) => {
      const last = lastKnown(values);
      return new Float64Array(horizon).map((_, step) => {
        let position = values.length - state.period + (step % state.period);
        while (position >= 0 && Number.isNaN(values[position])) position -= state.period;
        return values[position] ?? last;
      });
    },
  );
}
