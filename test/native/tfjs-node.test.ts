import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Tensor } from "@tensorflow/tfjs";
import { expect, onTestFinished, test } from "vitest";
import { initialNetwork } from "../../src/models/network/initial-network.js";
import { loadEngine } from "../../src/models/network/load-engine.js";
import { CELLS } from "../../src/models/network/network.js";
import { saveNetwork } from "../../src/models/network/network-files.js";
import { loadTensorFlow } from "../../src/models/network/tensorflow.js";
import { testAgreement } from "../models/network/agreement.js";
import {
  expectClose,
  planOf,
  randomExamples,
  randomNetwork,
  shapeFor,
  waveExamples,
} from "../models/network/fixtures.js";

const engine = await loadEngine("tfjs");
const tensorFlow = await loadTensorFlow();
const { tf } = tensorFlow;

test("the engine is tfjs-node (.ci/build-tfjs-node builds its binding)", () => {
  expect(engine.name).toBe("tfjs-node");
  expect(tf.getBackend()).toBe("tensorflow");
});

test.each(CELLS)("the %s loss falls, and no tensor is left behind", (cell) => {
  const before = tf.memory().numTensors;
  const losses: number[] = [];
  const plan = planOf({
    learningRates: new Array(25).fill(0.03),
    batchSize: 16,
    onEpoch: (_, loss) => losses.push(loss) > 0,
  });
  engine.train(initialNetwork(shapeFor(cell, 4, 1, 8, 1), 1), waveExamples(4, 32), plan);
  expect(losses.at(-1)).toBeLessThan(losses[0]! / 20);
  expect(tf.memory().numTensors).toBe(before);
});

test.each(CELLS)("a saved %s network opens from file:// and predicts the same", async (cell) => {
  const folder = await mkdtemp(join(tmpdir(), "tracecast-native-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  const network = randomNetwork(shapeFor(cell, 6, 3, 7, 5));
  const { inputs } = randomExamples(network.shape, 9);
  await saveNetwork(network, folder);
  const model = await tf.loadLayersModel(`file://${join(folder, "model.json")}`);
  const outputs = model.predict(tf.tensor(inputs, [9, 6, 3])) as Tensor;
  expectClose(outputs.dataSync(), (await loadEngine("fused")).predict(network, inputs), 3e-6);
});

testAgreement(tensorFlow);
