// The predictor of IGRU-SD (Lu et al., doi:10.1109/TCCN.2019.2954388): a small recurrent network over a
// window of min-max scaled values (Eq. 33), trained on squared error. Its rivals differ only in the cell.

import {
  defineForecaster,
  type Forecaster,
  type Learned,
  type ModelContext,
  requireHistory,
} from "./forecaster.js";
import { fillGaps, type History, observed } from "./history.js";
import { initialNetwork } from "./network/initial-network.js";
import type { Examples, NetworkShape } from "./network/network.js";

export type NetworkSettings = {
  window: number;
  /** Buckets predicted at once. A longer horizon feeds the predictions back in. */
  outputs: number;
  units: number;
  epochs: number;
  learning_rate: number;
  batch_size: number;
  /** Adds the time of day and of week to each input. */
  calendar: boolean;
};

interface Encoding {
  min: number;
  range: number;
  cyclesHours: number[];
}

export function minMaxNetwork(
  cell: NetworkShape["cell"],
  settings: NetworkSettings,
  { horizon, seasons, seed, engine }: ModelContext,
): Forecaster {
  const { window, outputs, units } = settings;

  function learn(history: History): Learned<Encoding> {
    requireHistory(history, window + outputs, "lower network.window or network.outputs");
    const known = observed(history.values).sort();
    const state: Encoding = {
      min: known[0]!,
      range: known.at(-1)! - known[0]!,
      cyclesHours: settings.calendar ? cyclesSeenTwice(history, seasons) : [],
    };
    const inputs = 1 + 2 * state.cyclesHours.length;
    const network = engine.train(
      initialNetwork({ cell, steps: window, inputs, units, outputs }, seed),
      examplesOf(history, state, settings),
      {
        loss: "squared",
        optimizer: "adam",
        learningRates: new Array<number>(settings.epochs).fill(settings.learning_rate),
        batchSize: settings.batch_size,
        seed,
      },
    );
    return { state, networks: [network] };
  }

  return defineForecaster(learn, ({ state, networks }, history) => {
    const values = [...fillGaps(history.values)];
    const end = values.length + horizon;
    const floor = state.min < 0 ? -Infinity : 0;
    while (values.length < end) {
      const inputs = Float32Array.from(encodeWindow(values, history.hourOfWeek, window, state));
      for (const scaled of engine.predict(networks[0]!, inputs)) {
        values.push(Math.max(floor, state.min + scaled * state.range));
      }
    }
    return Float64Array.from(values.slice(end - horizon, end));
  });
}

/** A cycle that the history has not repeated yet would be an input that only misleads. */
function cyclesSeenTwice({ values, hourOfWeek }: History, seasons: number[]): number[] {
  const stepHours = (hourOfWeek[1]! - hourOfWeek[0]! + 168) % 168;
  return [24, 168].filter(
    (cycle) => seasons.includes(Math.round(cycle / stepHours)) && values.length * stepHours >= 2 * cycle,
  );
}

function scale(value: number, { min, range }: Encoding): number {
  return (value - min) / (range || 1);
}

/** [T, I]: the last `window` values, each with its place in the cycles. */
function encodeWindow(
  values: ArrayLike<number>,
  hourOfWeek: Float64Array,
  window: number,
  encoding: Encoding,
): number[] {
  const inputs: number[] = [];
  for (let bucket = values.length - window; bucket < values.length; bucket++) {
    const position = Math.max(bucket, 0);
    inputs.push(scale(values[position]!, encoding));
    for (const cycle of encoding.cyclesHours) {
      const angle = (2 * Math.PI * hourOfWeek[position]!) / cycle;
      inputs.push(Math.sin(angle), Math.cos(angle));
    }
  }
  return inputs;
}

/** Each window is taken as it looked at its own end, and its targets as they stand now. */
function examplesOf(history: History, encoding: Encoding, { window, outputs }: NetworkSettings): Examples {
  const inputs: number[] = [];
  const targets: number[] = [];
  for (let length = window; length < history.values.length; length++) {
    if (Number.isNaN(history.values[length - 1])) continue;
    const then = fillGaps(history.rewind(length).values);
    inputs.push(...encodeWindow(then, history.hourOfWeek, window, encoding));
    for (let step = 0; step < outputs; step++) {
      targets.push(scale(history.values[length + step] ?? Number.NaN, encoding));
    }
  }
  return { inputs: Float32Array.from(inputs), targets: Float32Array.from(targets) };
}
