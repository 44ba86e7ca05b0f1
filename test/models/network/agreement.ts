import type { Tensor, Variable } from "@tensorflow/tfjs";
import { describe, expect, test } from "vitest";
import { loadEngine } from "../../../src/models/network/load-engine.js";
import {
  CELLS,
  type CellName,
  type Engine,
  type Examples,
  type Network,
  type TrainingPlan,
} from "../../../src/models/network/network.js";
import type { TensorFlow, Tf } from "../../../src/models/network/tensorflow.js";
import { tfjsEngine } from "../../../src/models/network/tfjs-engine.js";
import { withModel } from "../../../src/models/network/tfjs-model.js";
import { expectClose, planOf, randomExamples, randomNetwork, shapeFor } from "./fixtures.js";

const fused = await loadEngine("fused");

// Between them these reach every tile of the matrix product, its remainders and its depth blocks.
const casesOf = (cell: CellName) => [
  { name: "the paper's shape", shape: shapeFor(cell, 24, 1, 8, 1), count: 1, unknownShare: 0 },
  // Small inputs, because the slope 1 − y² of a lone saturated unit keeps few digits in either engine.
  { name: "one of everything", shape: shapeFor(cell, 1, 1, 1, 1), count: 1, unknownShare: 0, scale: 0.25 },
  { name: "odd sizes", shape: shapeFor(cell, 5, 3, 7, 5), count: 7, unknownShare: 0.3 },
  { name: "one odd example", shape: shapeFor(cell, 3, 2, 27, 9), count: 1, unknownShare: 0.3 },
  { name: "a nightly shape", shape: shapeFor(cell, 12, 4, 16, 24), count: 16, unknownShare: 0.1 },
  { name: "wide layers", shape: shapeFor(cell, 3, 131, 70, 133), count: 45, unknownShare: 0.5 },
];
const LOSSES = ["squared", "absolute"] as const;

/** Holds the fused engine to TensorFlow.js on the given back end. */
export function testAgreement(tensorFlow: TensorFlow): void {
  describe.each(CELLS)("%s", (cell) => testCell(tensorFlow, cell));
}

function testCell(tensorFlow: TensorFlow, cell: CellName): void {
  const tfjs = tfjsEngine(tensorFlow);

  describe.each(casesOf(cell))("$name", ({ shape, count, unknownShare, scale = 1 }) => {
    const network = randomNetwork(shape);
    const { inputs, targets } = randomExamples(shape, count, unknownShare);
    const examples = { inputs: inputs.map((value) => scale * value), targets };

    test("outputs agree", () => {
      expectClose(fused.predict(network, examples.inputs), tfjs.predict(network, examples.inputs), 3e-6);
    });

    test.each(LOSSES)("every gradient of the %s loss agrees with autograd", (loss) => {
      const actual = fusedGradients(network, examples, loss);
      const expected = autogradGradients(tensorFlow.tf, network, examples, loss);
      expect(actual).toHaveLength(expected.length);
      for (const [index, gradient] of expected.entries()) expectClose(actual[index]!, gradient, 5e-6);
    });
  });

  test("outputs agree when the activations saturate", () => {
    const network = randomNetwork(shapeFor(cell, 4, 2, 6, 3));
    const inputs = randomExamples(network.shape, 300).inputs.map((value) => 30 * value);
    expectClose(fused.predict(network, inputs), tfjs.predict(network, inputs), 1e-5);
  });

  // Five batches in each of two epochs. Where the batch is above 1, the last is ragged.
  describe.each([
    { shape: shapeFor(cell, 8, 1, 8, 1), count: 5, batchSize: 1, unknownShare: 0 },
    { shape: shapeFor(cell, 4, 3, 10, 5), count: 22, batchSize: 5, unknownShare: 0.3 },
  ])("ten steps at batch $batchSize", ({ shape, count, batchSize, unknownShare }) => {
    const network = randomNetwork(shape);
    const examples = randomExamples(shape, count, unknownShare);
    const methods = LOSSES.flatMap((loss) =>
      (["adam", "sgd"] as const).map((optimizer) => ({ loss, optimizer })),
    );

    test.each(methods)("$optimizer on the $loss loss moves the weights alike", (method) => {
      const plan = planOf({ ...method, batchSize, learningRates: [0.03, 0.01] });
      const actual = trainRecorded(fused, network, examples, plan);
      const expected = trainRecorded(tfjs, network, examples, plan);
      expectClose(actual.losses, expected.losses, 3e-6);
      for (const [index, moves] of expected.moves.entries()) expectClose(actual.moves[index]!, moves, 1e-4);
    });
  });
}

function trainRecorded(engine: Engine, network: Network, examples: Examples, plan: TrainingPlan) {
  const losses: number[] = [];
  const trained = engine.train(network, examples, { ...plan, onEpoch: (_, loss) => losses.push(loss) > 0 });
  return { losses, moves: differences(trained, network) };
}

function differences(left: Network, right: Network): Float32Array[] {
  return left.weights.map((tensor, index) => tensor.map((value, at) => value - right.weights[index]![at]!));
}

/** Read off one step of SGD, at a rate so large that the weights' own rounding is lost in it. */
export function fusedGradients(
  network: Network,
  examples: Examples,
  loss: TrainingPlan["loss"],
  engine: Engine = fused,
): Float32Array[] {
  const rate = 2 ** 30;
  const plan = planOf({ loss, optimizer: "sgd", learningRates: [rate], batchSize: 1000 });
  const moved = differences(network, engine.train(network, examples, plan));
  return moved.map((tensor) => tensor.map((value) => value / rate));
}

/** Uses TensorFlow.js's own weighted losses, and so shares no loss code with either engine. */
export function autogradGradients(tf: Tf, network: Network, examples: Examples, loss: TrainingPlan["loss"]) {
  const { steps, inputs, outputs } = network.shape;
  const lossOf = loss === "squared" ? tf.losses.meanSquaredError : tf.losses.absoluteDifference;
  return withModel(tf, network, (model) =>
    tf.tidy(() => {
      const x = tf.tensor(examples.inputs).reshape([-1, steps, inputs]);
      const y = tf.tensor(examples.targets.map((value) => value || 0)).reshape([-1, outputs]);
      const known = tf.tensor(examples.targets.map((value) => Number(!Number.isNaN(value)))).reshape(y.shape);
      const variables = model.getWeights() as Variable[];
      const { grads } = tf.variableGrads(
        () => lossOf(y, model.apply(x, { training: true }) as Tensor, known, tf.Reduction.MEAN),
        variables,
      );
      return variables.map(({ name }) => new Float32Array(grads[name]!.dataSync()));
    }),
  );
}
