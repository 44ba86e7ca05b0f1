// Small GRUs trained on absolute error, which output every step at once and are averaged.

import {
  defineForecaster,
  type Forecaster,
  type Learned,
  type ModelContext,
  requireHistory,
} from "../forecaster.js";
import type { History } from "../history.js";
import { initialNetwork } from "../network/initial-network.js";
import type { Examples } from "../network/network.js";
import { featuresOf, priorCoefficients } from "./features.js";
import { type Frame, finishForecast, frameOf, trainingLengths } from "./frame.js";
import { dot } from "./median-regression.js";
import { dayOf, type Outlook, outlookOf, squash, unsquash } from "./outlook.js";

const NETWORKS = 3;
const UNITS = 16;
const EPOCHS = 30;
const RATE = 0.005;
const BATCH = 32;
const WINDOW = 24;
const MAX_CUTOFFS = 1000;
const INPUTS = 5;
const BASE = 1;
const CLOCK = 1;
const WK = 1;

export function robustGru({ horizon, seasons, seed, engine }: ModelContext): Forecaster {
  function learn(history: History): Learned<Frame> {
    requireHistory(history, 24);
    const frame = frameOf(history, seasons);
    const examples = examplesOf(history, frame, horizon);
    if (examples.targets.length === 0) return { state: frame, networks: [] };
    const networks = Array.from({ length: NETWORKS }, (_, index) => {
      const ownSeed = seed * NETWORKS + index;
      const network = initialNetwork(
        { cell: "gru", steps: WINDOW, inputs: INPUTS, units: UNITS, outputs: horizon },
        ownSeed,
      );
      network.weights.at(-2)!.fill(0);
      return engine.train(network, examples, {
        loss: "absolute",
        optimizer: "adam",
        learningRates: Array.from({ length: EPOCHS }, (_, epoch) => RATE * (1 - epoch / EPOCHS)),
        batchSize: BATCH,
        seed: ownSeed,
      });
    });
    return { state: frame, networks };
  }

  return defineForecaster(learn, ({ state: frame, networks }, history) => {
    const outlook = outlookOf(history.values, frame);
    const inputs = Float32Array.from(windowOf(outlook, frame, history));
    const forecast = baseOf(outlook, frame, horizon);
    for (const network of networks) {
      engine.predict(network, inputs).forEach((output, step) => {
        forecast[step]! += output / networks.length;
      });
    }
    return finishForecast(
      forecast.map((value) => unsquash(value, outlook)),
      frame,
      history,
    );
  });
}

function baseOf(outlook: Outlook, frame: Frame, horizon: number): Float64Array {
  const features = featuresOf(outlook, frame);
  return new Float64Array(horizon).map((_, step) => BASE * dot(features(step), priorCoefficients(step)));
}

function windowOf(outlook: Outlook, frame: Frame, history: History): number[] {
  const inputs: number[] = [];
  for (let offset = -WINDOW; offset < 0; offset++) {
    const angle = (2 * Math.PI * (history.values.length + offset)) / dayOf(frame);
    inputs.push(
      outlook.recent.at(offset) ?? 0,
      outlook.adjusted.at(offset) ?? 0,
      WK * outlook.weekly(offset + WINDOW),
      CLOCK * Math.sin(angle),
      CLOCK * Math.cos(angle),
    );
  }
  return inputs;
}

function examplesOf(history: History, frame: Frame, horizon: number): Examples {
  const inputs: number[] = [];
  const targets: number[] = [];
  for (const length of trainingLengths(history, frame, MAX_CUTOFFS)) {
    const then = history.rewind(length);
    const outlook = outlookOf(then.values, frame);
    if (outlook.spread === 0) continue;
    inputs.push(...windowOf(outlook, frame, then));
    baseOf(outlook, frame, horizon).forEach((base, step) => {
      targets.push(
        squash((history.values[length + step] ?? Number.NaN) - frame.slope * (step + 1), outlook) - base,
      );
    });
  }
  return { inputs: Float32Array.from(inputs), targets: Float32Array.from(targets) };
}
