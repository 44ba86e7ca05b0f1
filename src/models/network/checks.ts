// The kernel trusts the sizes that it is given, so both engines check them here first.

import { CELLS, type Examples, type Network, type NetworkShape, type TrainingPlan } from "./network.js";
import { weightLayout } from "./weight-layout.js";

export function checkShape(shape: NetworkShape): void {
  if (!CELLS.includes(shape.cell)) {
    throw new RangeError(`A network's cell must be one of ${CELLS.join(", ")}, but is ${shape.cell}.`);
  }
  for (const key of ["steps", "inputs", "units", "outputs"] as const) checkCount(key, shape[key]);
}

export function checkNetwork({ shape, weights }: Network): void {
  checkShape(shape);
  const found = weights.map((tensor) => tensor.length).join(", ");
  const expected = weightLayout(shape)
    .map((spec) => spec.size)
    .join(", ");
  if (found !== expected) {
    throw new RangeError(`The weights have sizes ${found}, but the network's shape needs ${expected}.`);
  }
}

/** Returns N. */
export function checkInputs(network: Network, inputs: Float32Array): number {
  checkNetwork(network);
  const { steps, inputs: width } = network.shape;
  const count = inputs.length / (steps * width);
  if (!Number.isInteger(count)) {
    throw new RangeError(`${inputs.length} inputs are not whole examples of ${steps} steps by ${width}.`);
  }
  return count;
}

/** Returns N. */
export function checkTraining(network: Network, { inputs, targets }: Examples, plan: TrainingPlan): number {
  const count = checkInputs(network, inputs);
  const expected = count * network.shape.outputs;
  if (targets.length !== expected) {
    throw new RangeError(`${count} examples need ${expected} targets, but there are ${targets.length}.`);
  }
  checkCount("batchSize", plan.batchSize);
  return count;
}

export function checkThreads(threads: number): void {
  checkCount("threads", threads);
}

function checkCount(name: string, value: number): void {
  if (!Number.isInteger(value) || value < 1) {
    throw new RangeError(`A network's ${name} must be a whole number of at least 1, but is ${value}.`);
  }
}
