// The two yardsticks (Hyndman and Athanasopoulos, "Forecasting: Principles and Practice", section 5.2).

import { defineForecaster, type Forecaster, type ModelContext, requireHistory } from "./forecaster.js";
import { mean } from "./robust/statistics.js";

export function naive({ horizon }: ModelContext): Forecaster {
  return repeatLatest(1, horizon);
}

export function seasonalNaive({ horizon, seasons }: ModelContext): Forecaster {
  return repeatLatest(seasons[0] ?? 1, horizon);
}

/** Repeats the series' strongest cycle, or a longer one that holds it if that has repeated better. Without one, the last value. */
export function cycleNaive({ horizon, cycles = [] }: ModelContext): Forecaster {
  return {
    ...repeatLatest(1, horizon),
    fit(history) {
      const { values } = history;
      const lengths = cycles.filter((length) => length < values.length);
      const from = Math.max(...lengths, values.length >> 1);
      const errorOf = (lag: number): number =>
        mean(values.subarray(from).map((value, index) => Math.abs(value - values[from + index - lag]!)));
      const [best = 1] = lengths.toSorted((a, b) => errorOf(a) - errorOf(b));
      return repeatLatest(best, horizon).fit(history);
    },
  };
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
