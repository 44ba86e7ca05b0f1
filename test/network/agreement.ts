import type { Tensor, Variable } from "@tensorflow/tfjs";
import { describe, expect, test } from "vitest";
import { loadEngine } from "../../src/models/network/load-engine.js";
import type { Engine, Examples, Network, TrainingPlan } from "../../src/models/network/network.js";
import type { TensorFlow, Tf } from "../../src/models/network/tensorflow.js";
import { tfjsEngine } from "../../src/models/network/tfjs-engine.js";
import { withModel } from "../../src/models/network/tfjs-model.js";
import { expectClose, gru, planOf, randomExamples, randomNetwork } from "./fixtures.js";

const fused = await loadEngine("fused");

// Between them these reach every tile of the matrix product, its remainders and its depth blocks.
const CASES = [
  { name: "the paper's shape", shape: gru(24, 1, 8, 1), count: 1, unknownShare: 0 },
  { name: "one of everything", shape: gru(1, 1, 1, 1), count: 1, unknownShare: 0 },
  { name: "odd sizes", shape: gru(5, 3, 7, 5), count: 7, unknownShare: 0.3 },
  { name: "one odd example", shape: gru(3, 2, 27, 9), count: 1, unknownShare: 0.3 },
  { name: "a nightly shape", shape: gru(12, 4, 16, 24), count: 16, unknownShare: 0.1 },
  { name: "wide layers", shape: gru(3, 131, 70, 133), count: 45, unknownShare: 0.5 },
];
const LOSSES = ["squared", "absolute"] as const;

/** Holds the fused engine to TensorFlow.js on the given back end. */
export function testAgreement(tensorFlow: TensorFlow): void {
  const tfjs = tfjsEngine(tensorFlow);

  describe.each(CASES)("$name", ({ shape, count, unknownShare }) => {
    const network = randomNetwork(shape);
    const examples = randomExamples(shape, count, unknownShare);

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

  test("outputs agree when the gates saturate", () => {
    const network = randomNetwork(gru(4, 2, 6, 3));
    const inputs = randomExamples(network.shape, 300).inputs.map((value) => 30 * value);
    expectClose(fused.predict(network, inputs), tfjs.predict(network, inputs), 1e-5);
  });

  // Five batches in each of two epochs. Where the batch is above 1, the last is ragged.
  describe.each([
    { shape: gru(24, 1, 8, 1), count: 5, batchSize: 1, unknownShare: 0 },
    { shape: gru(4, 3, 10, 5), count: 22, batchSize: 5, unknownShare: 0.3 },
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
function fusedGradients(network: Network, examples: Examples, loss: TrainingPlan["loss"]): Float32Array[] {
  const rate = 2 ** 30;
  const plan = planOf({ loss, optimizer: "sgd", learningRates: [rate], batchSize: 1000 });
  const moved = differences(network, fused.train(network, examples, plan));
  return moved.map((tensor) => tensor.map((value) => value / rate));
}

/** Uses TensorFlow.js's own weighted losses, and so shares no loss code with either engine. */
function autogradGradients(tf: Tf, network: Network, examples: Examples, loss: TrainingPlan["loss"]) {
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
