// The baselines and rivals that look at one machine at a time.

import { defineForecaster, type Forecaster, type Learned } from "../forecaster.js";
import { type History, observed, plainHistory } from "../history.js";
import { addToGram, addToMoments, solveRidge } from "../ridge.js";
import { dot } from "../robust/median-regression.js";
import { mean, orZero } from "../robust/statistics.js";
import { carryForward, type Fleet, type FleetModel, rewindFleet } from "./fleet.js";

/** With fewer values than this a machine has nothing to learn from, and keeps its last value. */
const LEAST_VALUES = 16;

/** Learns one machine's state, and gives its forecast for each horizon from any cutoff. */
interface MachineModel<State> {
  learn(history: History): State;
  predict(state: State, history: History): (cutoff: number) => number[];
}

function lastValues(fleet: Fleet, cutoffs: Int32Array, horizons: number[]): Float32Array[] {
  const { machines } = fleet;
  const filled = carryForward(fleet);
  const rows = new Float32Array(cutoffs.length * machines);
  for (const [row, cutoff] of cutoffs.entries())
    rows.set(filled.subarray(cutoff * machines, (cutoff + 1) * machines), row * machines);
  return horizons.map(() => rows.slice());
}

/** The last value, carried over gaps, and 0 before a machine's first sample. */
export const lastValue = (horizons: number[]): FleetModel =>
  defineForecaster(
    (_fleet, _trainLength) => ({ state: null, networks: [] }),
    (_, fleet, cutoffs) => lastValues(fleet, cutoffs, horizons),
  );

/** The mean of the training span, and 0 for a machine without values there. */
export function trainingMean(horizons: number[]): FleetModel {
  return defineForecaster(
    (fleet, trainLength) => ({
      state: Array.from({ length: fleet.machines }, (_, machine) =>
        orZero(mean(historyOf(rewindFleet(fleet, trainLength), machine).history.values)),
      ),
      networks: [],
    }),
    ({ state }, { machines }, cutoffs) => {
      const rows = new Float32Array(cutoffs.length * machines);
      for (let row = 0; row < cutoffs.length; row++) rows.set(state, row * machines);
      return horizons.map(() => rows);
    },
  );
}

/** A model of series, whose horizon reaches the longest of `horizons`, fitted to each machine. */
export function eachMachine(horizons: number[], forecaster: Forecaster): FleetModel {
  return perMachine<Learned>(horizons, {
    learn: (history) => forecaster.fit(history).learned,
    predict: (learned, history) => (cutoff) => {
      const path = forecaster.restore(learned).predict(history.rewind(cutoff + 1));
      return horizons.map((steps) => path[steps - 1]!);
    },
  });
}

/** Fills a row of inputs from a machine's centred values, which have no gaps. */
type InputWriter = (values: Float64Array) => (row: Float64Array, cutoff: number, steps: number) => void;

/** Least squares on each machine's last `window` values. */
export const linearRegression = (horizons: number[], window: number): FleetModel =>
  regression(horizons, window, 10, (values) => (row, cutoff) => {
    for (let lag = 0; lag < window; lag++) row[lag + 1] = values[cutoff - lag] ?? 0;
  });

/** The same on its last value, its means over 4 trailing spans of up to a day, and the target's time on the last day that has it. */
export function trailingRidge(horizons: number[], stepS: number): FleetModel {
  const day = Math.max(1, Math.round(86_400 / stepS));
  const widths = [1, 3, 12, Math.ceil(day / 4), day];
  return regression(horizons, widths.length + 1, 10, (values) => {
    const sums = new Float64Array(values.length + 1);
    for (let t = 0; t < values.length; t++) sums[t + 1] = sums[t]! + values[t]!;
    return (row, cutoff, steps) => {
      for (let index = 0; index < widths.length; index++)
        row[index + 1] =
          (sums[cutoff + 1]! - sums[Math.max(0, cutoff + 1 - widths[index]!)]!) / widths[index]!;
      row[widths.length + 1] = values[cutoff + steps - Math.ceil(steps / day) * day] ?? 0;
    };
  });
}

/** A fit per machine and horizon. The penalty is the squares of `rows` typical rows, which steadies a machine that barely moves. */
function regression(horizons: number[], inputs: number, rows: number, writerOf: InputWriter): FleetModel {
  const row = new Float64Array(inputs + 1).fill(1, 0, 1);
  function centredWriter({ values }: History, centre: number): ReturnType<InputWriter> {
    const centred = values.map((value) => value - centre);
    for (let t = 0; t < centred.length; t++) if (Number.isNaN(centred[t])) centred[t] = centred[t - 1] ?? 0;
    return writerOf(centred);
  }
  return perMachine<{ centre: number; weights: number[][] }>(horizons, {
    learn(history) {
      const known = observed(history.values);
      const centre = mean(known);
      const penalty = rows * mean(known.map((value) => (value - centre) ** 2)) || 1;
      const write = centredWriter(history, centre);
      const weights = horizons.map((steps) => {
        const gram = new Float64Array(row.length ** 2).fill(1e-9, 0, 1);
        const moments = new Float64Array(row.length);
        for (let cutoff = 0; cutoff + steps < history.values.length; cutoff++) {
          const target = history.values[cutoff + steps]! - centre;
          if (Number.isNaN(target)) continue;
          write(row, cutoff, steps);
          addToGram(gram, row);
          addToMoments(moments, row, target);
        }
        return solveRidge(gram, moments, { penalty });
      });
      return { centre, weights };
    },
    predict({ centre, weights }, history) {
      const write = centredWriter(history, centre);
      return (cutoff) =>
        weights.map((fit, horizon) => {
          write(row, cutoff, horizons[horizon]!);
          return centre + dot(fit, row);
        });
    },
  });
}

function perMachine<State>(horizons: number[], model: MachineModel<State>): FleetModel {
  return defineForecaster(
    // Nothing here needs a validation span, so these models learn from it too.
    (fleet, _trainLength) => ({
      state: Array.from({ length: fleet.machines }, (_, machine) => {
        const { history } = historyOf(fleet, machine);
        return observed(history.values).length < LEAST_VALUES ? null : model.learn(history);
      }),
      networks: [],
    }),
    ({ state: states }, fleet, cutoffs) => {
      const forecasts = lastValues(fleet, cutoffs, horizons);
      for (const [machine, state] of states.entries()) {
        if (state === null) continue;
        const { history, first } = historyOf(fleet, machine);
        const predictAt = model.predict(state, history);
        for (let row = 0; row < cutoffs.length; row++) {
          if (cutoffs[row]! < first) continue;
          const path = predictAt(cutoffs[row]! - first);
          for (let index = 0; index < path.length; index++)
            forecasts[index]![row * fleet.machines + machine] = path[index]!;
        }
      }
      return forecasts;
    },
  );
}

/** One machine's values, from its `first` known one. */
function historyOf(
  { values, machines, length, hourOfWeek }: Fleet,
  machine: number,
): { history: History; first: number } {
  const column = new Float64Array(length);
  for (let bucket = 0; bucket < length; bucket++) column[bucket] = values[bucket * machines + machine]!;
  const first = Math.max(
    0,
    column.findIndex((value) => !Number.isNaN(value)),
  );
  return { history: plainHistory(column.subarray(first), hourOfWeek.subarray(first)), first };
}
