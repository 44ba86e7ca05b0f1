import { expect } from "vitest";
import { initialNetwork } from "../../../src/models/network/initial-network.js";
import type {
  CellName,
  Examples,
  Network,
  NetworkShape,
  TrainingPlan,
} from "../../../src/models/network/network.js";
import { normal, seededRandom } from "../../../src/random.js";

export function shapeFor(
  cell: CellName,
  steps: number,
  inputs: number,
  units: number,
  outputs: number,
): NetworkShape {
  return { cell, steps, inputs, units, outputs };
}

export function gru(steps: number, inputs: number, units: number, outputs: number): NetworkShape {
  return shapeFor("gru", steps, inputs, units, outputs);
}

/** Has biases too, so that a mistake in using them shows. */
export function randomNetwork(shape: NetworkShape): Network {
  const random = seededRandom("network");
  const { weights } = initialNetwork(shape, 1);
  return { shape, weights: weights.map((tensor) => tensor.map((value) => value + 0.1 * normal(random))) };
}

export function randomExamples(shape: NetworkShape, count: number, unknownShare = 0): Examples {
  const random = seededRandom("examples");
  return {
    inputs: Float32Array.from({ length: count * shape.steps * shape.inputs }, () => normal(random)),
    targets: Float32Array.from({ length: count * shape.outputs }, () =>
      random() < unknownShare ? Number.NaN : normal(random),
    ),
  };
}

/** Windows of a sine wave, each with the value that follows it. For one input and one output. */
export function waveExamples(steps: number, count: number): Examples {
  const wave = (time: number): number => Math.sin(0.7 * time);
  return {
    inputs: Float32Array.from({ length: count * steps }, (_, at) =>
      wave(Math.floor(at / steps) + (at % steps)),
    ),
    targets: Float32Array.from({ length: count }, (_, example) => wave(example + steps)),
  };
}

export function planOf(changes: Partial<TrainingPlan> = {}): TrainingPlan {
  return { loss: "squared", optimizer: "adam", learningRates: [0.01], batchSize: 4, seed: 1, ...changes };
}

/** Every difference is within `tolerance` times the largest expected magnitude. NaN never passes. */
export function expectClose(actual: ArrayLike<number>, expected: ArrayLike<number>, tolerance: number): void {
  expect(actual.length).toBe(expected.length);
  let scale = 0;
  let worst = 0;
  for (let index = 0; index < expected.length; index++) {
    scale = Math.max(scale, Math.abs(expected[index]!));
    worst = Math.max(worst, Math.abs(actual[index]! - expected[index]!));
  }
  expect(worst).toBeLessThanOrEqual(tolerance * scale);
}
