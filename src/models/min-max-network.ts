// The predictor of IGRU-SD (Lu et al., doi:10.1109/TCCN.2019.2954388): a small recurrent network over a
// window of min-max scaled values (Eq. 33), trained on squared error. Its rivals differ only in the cell.

import {
  defineForecaster,
  type Forecaster,
  type Learned,
  type ModelContext,
  type NetworkSettings,
  requireHistory,
} from "./forecaster.js";
import { fillGaps, type History, observed } from "./history.js";
import { initialNetwork } from "./network/initial-network.js";
import type { Examples, Network, NetworkShape } from "./network/network.js";

interface Encoding {
  min: number;
  range: number;
  cyclesHours: number[];
  /** Past its networks' reach it repeats their last steps, and feeds nothing back. */
  isDirect?: boolean;
}

/** The far steps' network learns little more than the calendar, for which this many batches do. */
const FAR_BATCHES = 4000;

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
    const train = (steps: number, epochs: number): Network =>
      engine.train(
        initialNetwork({ cell, steps: window, inputs, units, outputs: steps }, seed),
        examplesOf(history, state, { ...settings, outputs: steps }),
        {
          loss: "squared",
          optimizer: "adam",
          learningRates: new Array<number>(epochs).fill(settings.learning_rate),
          batchSize: settings.batch_size,
          seed,
        },
      );
    const networks = [train(outputs, settings.epochs)];
    if (settings.feedback !== false) return { state, networks };
    // A part's windows hold values whose labels are late, and are spiky. Its predictions are final and smooth, so fed
    // back in they run away or die out. A second network forecasts the far steps directly, as far as it can learn them.
    const reach = Math.min(horizon, Math.floor((known.length - window) / 2));
    const epochs = Math.min(settings.epochs, Math.ceil((FAR_BATCHES * settings.batch_size) / known.length));
    if (reach > outputs) networks.push(train(reach, epochs));
    return { state: { ...state, isDirect: true }, networks };
  }

  return defineForecaster(learn, ({ state, networks }, history) => {
    const values = [...fillGaps(history.values)];
    const start = values.length;
    const floor = state.min < 0 ? -Infinity : 0;
    const next = (network: Network, seen: number[]): number[] =>
      Array.from(
        engine.predict(network, Float32Array.from(encodeWindow(seen, history.hourOfWeek, window, state))),
        (scaled) => Math.max(floor, state.min + scaled * state.range),
      );
    const far = networks[1] ? next(networks[1], values).slice(outputs) : [];
    values.push(...next(networks[0]!, values), ...far);
    while (values.length < start + horizon)
      values.push(...(state.isDirect ? values.slice(-outputs) : next(networks[0]!, values)));
    return Float64Array.from(values.slice(start, start + horizon));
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
  const cutoffs: number[] = [];
  for (let length = window; length < history.values.length; length++) {
    if (Number.isNaN(history.values[length - 1])) continue;
    cutoffs.push(length - 1);
    const then = fillGaps(history.rewind(length).values);
    inputs.push(...encodeWindow(then, history.hourOfWeek, window, encoding));
    for (let step = 0; step < outputs; step++) {
      targets.push(scale(history.values[length + step] ?? Number.NaN, encoding));
    }
  }
  return {
    inputs: Float32Array.from(inputs),
    targets: Float32Array.from(targets),
    cutoffs: Int32Array.from(cutoffs),
  };
}
