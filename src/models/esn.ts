// An echo state network (Jaeger, GMD Report 148, 2001) on a ring-shaped reservoir (Rodan and Tiňo, "Minimum
// complexity echo state network", IEEE TNN 22, 2011). A ring's spectral radius is its one weight, and a step
// costs one product per unit. Each step of the horizon has its own readout, so no error is fed back.

import { seededRandom } from "../random.js";
import { defineForecaster, type Forecaster, type ModelContext, requireHistory } from "./forecaster.js";
import { fillGaps, observed } from "./history.js";
import { lastKnown } from "./naive.js";
import { addToGram, addToMoments, solveRidge } from "./ridge.js";
import { fitStandardizer, recentStandardized, type Standardizer, standardize } from "./standardize.js";

interface Reservoir {
  inputWeights: number[];
  biases: number[];
}

interface EchoState extends Standardizer, Reservoir {
  /** [horizon, FEATURES] */
  readouts: number[][];
}

const UNITS = 48;
/** The intercept, the input, then the units. */
const FEATURES = 2 + UNITS;
const SPECTRAL_RADIUS = 0.9;
/** Much less keeps the units in the straight part of tanh, and the network is then an autoregression. */
const INPUT_SCALE = 0.5;
/** After this many steps, at most 0.9^72 = 0.05% of the starting state is left. */
const WASHOUT = 72;
const PENALTY = 5;
const LEAST_VALUES = 8;

export function echoStateNetwork({ horizon, seed }: ModelContext): Forecaster {
  return defineForecaster<EchoState>(
    (history) => {
      requireHistory(history, LEAST_VALUES);
      const random = seededRandom(seed, "reservoir");
      const draw = (): number[] => Array.from({ length: UNITS }, () => INPUT_SCALE * (2 * random() - 1));
      const reservoir = { inputWeights: draw(), biases: draw() };
      const standardizer = fitStandardizer(history.values);
      const readouts = fitReadouts(standardize(history.values, standardizer), reservoir, horizon);
      return { state: { ...standardizer, ...reservoir, readouts }, networks: [] };
    },
    ({ state }, { values }) => {
      if (state.spread === 0) return new Float64Array(horizon).fill(lastKnown(values));
      const features = settle(state, recentStandardized(values, WASHOUT, state));
      return new Float64Array(horizon).map((_, step) => {
        const weights = state.readouts[step]!;
        let sum = 0;
        for (let index = 0; index < FEATURES; index++) sum += weights[index]! * features[index]!;
        return state.mean + state.spread * sum;
      });
    },
  );
}

/** The features after driving a reservoir at rest with `inputs`. */
function settle(reservoir: Reservoir, inputs: Float64Array): Float64Array {
  const features = new Float64Array(FEATURES).fill(1, 0, 1);
  for (const input of inputs) advance(reservoir, features, input);
  return features;
}

function advance({ inputWeights, biases }: Reservoir, features: Float64Array, input: number): void {
  features[1] = input;
  let neighbour = features[FEATURES - 1]!;
  for (let unit = 0; unit < UNITS; unit++) {
    const drive = SPECTRAL_RADIUS * neighbour + inputWeights[unit]! * input + biases[unit]!;
    neighbour = features[2 + unit]!;
    features[2 + unit] = Math.tanh(drive);
  }
}

function fitReadouts(series: Float64Array, reservoir: Reservoir, horizon: number): number[][] {
  const inputs = fillGaps(series);
  // Settling on the first value, as a prediction from a short history does, lets a short series keep most of its rows.
  const features = settle(reservoir, new Float64Array(WASHOUT).fill(inputs[0]!));
  const rows = Array.from(inputs, (input) => {
    advance(reservoir, features, input);
    return features.slice();
  });
  const known = observed(series).length;
  const first = Math.min(WASHOUT, Math.floor(known / 8));
  // A step that few values lie far enough ahead for would learn only those, so it repeats the step before.
  const leastRows = known / 3;

  const gram = new Float64Array(FEATURES ** 2);
  const inGram = new Uint8Array(rows.length);
  const readouts: number[][] = [];
  for (let step = 1; step <= horizon; step++) {
    const moments = new Float64Array(FEATURES);
    let count = 0;
    for (let time = first; time < rows.length; time++) {
      const used = time + step < series.length && !Number.isNaN(series[time + step]) ? 1 : 0;
      // From one step to the next, only the rows at the edge of a gap or of the series come or go.
      if (used !== inGram[time]) addToGram(gram, rows[time]!, used - inGram[time]!);
      if (used) addToMoments(moments, rows[time]!, series[time + step]!);
      inGram[time] = used;
      count += used;
    }
    readouts.push(count >= leastRows ? solveRidge(gram, moments, { penalty: PENALTY }) : readouts.at(-1)!);
  }
  return readouts;
}
