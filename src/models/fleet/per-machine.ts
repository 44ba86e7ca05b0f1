// The rivals that look at one machine at a time.

import type { Forecaster, Learned } from "../forecaster.js";
import { type History, observed, plainHistory } from "../history.js";
import { addToGram, addToMoments, solveRidge } from "../ridge.js";
import { carryForward, type Fleet, type FleetForecaster, type FleetPredictor } from "./fleet.js";

/** With fewer values than this a machine has nothing to learn from, and keeps its last value. */
const LEAST_VALUES = 16;

/** Learns one machine's state, and gives its forecast for each horizon from a cutoff. */
interface MachineModel<State> {
  learn(history: History): State;
  predict(state: State, history: History, cutoff: number): number[];
}

/** The last value, carried over gaps, and 0 before a machine's first sample. */
export function lastValue(horizons: number[]): FleetForecaster {
  const predictor: FleetPredictor = {
    learned: { state: null, networks: [] },
    predict(fleet, cutoffs) {
      const { machines } = fleet;
      const filled = carryForward(fleet);
      const rows = new Float32Array(cutoffs.length * machines);
      for (const [row, cutoff] of cutoffs.entries()) {
        rows.set(filled.subarray(cutoff * machines, (cutoff + 1) * machines), row * machines);
      }
      return horizons.map(() => rows.slice());
    },
  };
  return { fit: async () => ({ ...predictor, epochs: [] }), restore: () => predictor };
}

/** A model of series, whose horizon reaches the longest of `horizons`, fitted to each machine. */
export function eachMachine(horizons: number[], forecaster: Forecaster): FleetForecaster {
  return perMachine<Learned>(horizons, {
    learn: (history) => forecaster.fit(history).learned,
    predict(learned, history, cutoff) {
      const path = forecaster.restore(learned).predict(history.rewind(cutoff + 1));
      return horizons.map((steps) => path[steps - 1]!);
    },
  });
}

/** Least squares on each machine's last `window` values, with a fit per horizon. */
export function linearRegression(horizons: number[], window: number): FleetForecaster {
  function inputsAt({ values }: History, cutoff: number, mean: number): Float64Array {
    const row = new Float64Array(window + 1).fill(1, 0, 1);
    for (let lag = Math.min(window - 1, cutoff), last = 0; lag >= 0; lag--) {
      if (!Number.isNaN(values[cutoff - lag])) last = values[cutoff - lag]! - mean;
      row[lag + 1] = last;
    }
    return row;
  }
  return perMachine<{ mean: number; weights: number[][] }>(horizons, {
    learn(history) {
      const known = observed(history.values);
      const mean = known.reduce((sum, value) => sum + value) / known.length;
      // The squares of ten typical rows: enough to steady a machine that barely moves.
      const penalty = (10 * known.reduce((sum, value) => sum + (value - mean) ** 2, 0)) / known.length || 1;
      const weights = horizons.map((steps) => {
        const [gram, moments] = [
          new Float64Array((window + 1) ** 2).fill(1e-9, 0, 1),
          new Float64Array(window + 1),
        ];
        for (let cutoff = 0; cutoff + steps < history.values.length; cutoff++) {
          const target = history.values[cutoff + steps]! - mean;
          if (Number.isNaN(target)) continue;
          const row = inputsAt(history, cutoff, mean);
          addToGram(gram, row);
          addToMoments(moments, row, target);
        }
        return solveRidge(gram, moments, { penalty });
      });
      return { mean, weights };
    },
    predict({ mean, weights }, history, cutoff) {
      const row = inputsAt(history, cutoff, mean);
      return weights.map((fit) => fit.reduce((sum, weight, index) => sum + weight * row[index]!, mean));
    },
  });
}

function perMachine<State>(horizons: number[], model: MachineModel<State>): FleetForecaster {
  const restore = (learned: Learned): FleetPredictor => ({
    learned,
    predict(fleet, cutoffs) {
      const forecasts = lastValue(horizons).restore(learned).predict(fleet, cutoffs);
      for (const [machine, state] of (learned.state as (State | null)[]).entries()) {
        if (state === null) continue;
        const { history, first } = historyOf(fleet, machine);
        for (const [row, cutoff] of cutoffs.entries()) {
          if (cutoff < first) continue;
          for (const [index, yhat] of model.predict(state, history, cutoff - first).entries()) {
            forecasts[index]![row * fleet.machines + machine] = yhat;
          }
        }
      }
      return forecasts;
    },
  });
  return {
    async fit(fleet) {
      // Nothing here needs a validation span, so these models learn from it too.
      const state = Array.from({ length: fleet.machines }, (_, machine) => {
        const { history } = historyOf(fleet, machine);
        return observed(history.values).length < LEAST_VALUES ? null : model.learn(history);
      });
      return { ...restore({ state, networks: [] }), epochs: [] };
    },
    restore,
  };
}

/** One machine's values, from its `first` known one. */
function historyOf(
  { values, machines, length, hourOfWeek }: Fleet,
  machine: number,
): { history: History; first: number } {
  const column = Float64Array.from({ length }, (_, bucket) => values[bucket * machines + machine]!);
  const first = Math.max(
    0,
    column.findIndex((value) => !Number.isNaN(value)),
  );
  return { history: plainHistory(column.subarray(first), hourOfWeek.subarray(first)), first };
}
