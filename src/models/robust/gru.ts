// Small GRUs that learn, on absolute error, what the fixed rule misses. Each outputs every step at once.

import {
  defineForecaster,
  type Forecaster,
  type Learned,
  type ModelContext,
  requireHistory,
} from "../forecaster.js";
import type { History } from "../history.js";
import { initialNetwork } from "../network/initial-network.js";
import type { Examples, Network } from "../network/network.js";
import { featuresOf, priorCoefficients } from "./features.js";
import { type Frame, finishForecast, frameOf, trainingLengths } from "./frame.js";
import { dot } from "./median-regression.js";
import { type Outlook, outlookOf, squash, unsquash } from "./outlook.js";

const NETWORKS = 3;
const UNITS = 16;
/** A few weeks hold few independent days, and longer training learns them by heart. */
const EPOCHS = 5;
const LEARNING_RATE = 0.005;
const BATCH_SIZE = 32;
const WINDOW = 24;
const INPUTS = 5;
const MAX_CUTOFFS = 1500;

export function robustGru({ horizon, seasons, seed, engine }: ModelContext): Forecaster {
  const rules = new WeakMap<Frame, number[][]>();

  function ruleOf(outlook: Outlook, frame: Frame): Float64Array {
    if (!rules.has(frame))
      rules.set(
        frame,
        Array.from({ length: horizon }, (_, step) => priorCoefficients(step, frame)),
      );
    const features = featuresOf(outlook, frame, horizon);
    return new Float64Array(rules.get(frame)!.map((coefficients, step) => dot(features(step), coefficients)));
  }

  /** Each window is taken as it looked at its own end, and its targets as they stand now. */
  function examplesOf(history: History, frame: Frame): Examples {
    const inputs: number[] = [];
    const targets: number[] = [];
    for (const length of trainingLengths(history, frame, MAX_CUTOFFS)) {
      const outlook = outlookOf(history.rewind(length).values, frame);
      if (outlook.spread === 0) continue;
      inputs.push(...windowOf(outlook, frame, length));
      ruleOf(outlook, frame).forEach((rule, step) => {
        const actual = history.values[length + step] ?? Number.NaN;
        targets.push(squash(actual - frame.slope * (step + 1), outlook) - rule);
      });
    }
    return { inputs: Float32Array.from(inputs), targets: Float32Array.from(targets) };
  }

  function train(examples: Examples, ownSeed: number): Network {
    const network = initialNetwork(
      { cell: "gru", steps: WINDOW, inputs: INPUTS, units: UNITS, outputs: horizon },
      ownSeed,
    );
    // With its output kernel at zero a network starts as the rule, and stays so for steps without targets.
    network.weights.at(-2)!.fill(0);
    return engine.train(network, examples, {
      loss: "absolute",
      optimizer: "adam",
      learningRates: Array.from({ length: EPOCHS }, (_, epoch) => LEARNING_RATE * (1 - epoch / EPOCHS)),
      batchSize: BATCH_SIZE,
      seed: ownSeed,
    });
  }

  function learn(history: History): Learned<Frame> {
    requireHistory(history, 24);
    const frame = frameOf(history, seasons);
    const examples = examplesOf(history, frame);
    const length = examples.targets.some(Number.isFinite) ? NETWORKS : 0;
    return {
      state: frame,
      networks: Array.from({ length }, (_, index) => train(examples, seed * NETWORKS + index)),
    };
  }

  return defineForecaster(learn, ({ state: frame, networks }, history) => {
    const outlook = outlookOf(history.values, frame);
    const inputs = Float32Array.from(windowOf(outlook, frame, history.values.length));
    const forecast = ruleOf(outlook, frame);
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

/**
 * [T, I]: each value with and without the daily shape, the weekly shape one window later, and the place in
 * the day. Buckets before the series' start sit at its level.
 */
function windowOf({ recent, adjusted, weekly }: Outlook, { cycle }: Frame, length: number): number[] {
  const inputs: number[] = [];
  for (let offset = -WINDOW; offset < 0; offset++) {
    const angle = cycle && (2 * Math.PI * (length + offset)) / cycle;
    inputs.push(
      recent.at(offset) ?? 0,
      adjusted.at(offset) ?? 0,
      weekly(offset + WINDOW),
      Math.sin(angle),
      Math.cos(angle),
    );
  }
  return inputs;
}
