import { execFile } from "node:child_process";
import { once } from "node:events";
import { promisify } from "node:util";
import type { Worker } from "node:worker_threads";
import { describe, expect, test, vi } from "vitest";
import { loadFusedEngine } from "../../../src/models/network/fused-engine.js";
import { loadEngine } from "../../../src/models/network/load-engine.js";
import type { Engine, Network } from "../../../src/models/network/network.js";
import { layOutShards } from "../../../src/models/network/shards/layout.js";
import { newProgress, startBatch, waitForHelpers } from "../../../src/models/network/shards/progress.js";
import { loadTensorFlow } from "../../../src/models/network/tensorflow.js";
import { packagePath } from "../../../src/package-root.js";
import { autogradGradients, fusedGradients } from "./agreement.js";
import { expectClose, gru, planOf, randomExamples, randomNetwork, shapeFor } from "./fixtures.js";

const [one, two] = await Promise.all([loadEngine("fused"), loadEngine("fused", 2)]);

const shape = gru(3, 45, 54, 5);
const network = randomNetwork(shape);
// Three shards, the last of them short, and then a batch of two.
const batchSize = 530;
const examples = randomExamples(shape, batchSize + 201, 0.3);
const plan = planOf({ batchSize, learningRates: [0.01, 0.003] });

function bitsOf({ weights }: Network): string {
  return Buffer.concat(weights.map((tensor) => new Uint8Array(tensor.buffer))).toString("hex");
}

test("only a large batch is cut", () => {
  expect(layOutShards(gru(24, 1, 8, 1), 1).shards).toBe(1);
  expect(layOutShards(gru(24, 4, 32, 24), 64).shards).toBe(1);
  expect(layOutShards(gru(32, 128, 128, 1), 128)).toMatchObject({ rows: 16, shards: 8 });
  expect(layOutShards(gru(32, 128, 128, 1), 10_000).shards).toBe(16);
  expect(layOutShards(shape, batchSize)).toMatchObject({ rows: 180, shards: 3 });
});

test.each([
  { shape, batchSize, count: batchSize + 201 },
  { shape: shapeFor("lstm", 3, 45, 54, 5), batchSize: 350, count: 353 },
  { shape: shapeFor("dense", 2, 64, 130, 3), batchSize: 1030, count: 1030 },
])("two threads give a $shape.cell the same weights and losses as one", ({ shape, batchSize, count }) => {
  expect(layOutShards(shape, batchSize).shards).toBeGreaterThan(1);
  const start = randomNetwork(shape);
  const data = randomExamples(shape, count, 0.3);
  const [alone, shared] = [one, two].map((engine) => {
    const losses: number[] = [];
    const trained = engine.train(start, data, {
      ...plan,
      batchSize,
      onEpoch: (_, loss) => losses.push(loss) > 0,
    });
    return { losses, bits: bitsOf(trained) };
  });
  expect(shared).toEqual(alone);
  expect(alone!.losses[1]).toBeLessThan(alone!.losses[0]!);
});

test("the shards' gradients add up to autograd's", async () => {
  expect(layOutShards(shape, examples.targets.length / shape.outputs).shards).toBe(4);
  const actual = fusedGradients(network, examples, "squared", two);
  const expected = autogradGradients((await loadTensorFlow()).tf, network, examples, "squared");
  expect(actual).toHaveLength(expected.length);
  for (const [index, gradient] of expected.entries()) expectClose(actual[index]!, gradient, 5e-6);
});

test("the loss is the mean over the known targets of all shards", () => {
  const errors = one
    .predict(network, examples.inputs)
    .map((value, at) => Math.abs(value - examples.targets[at]!));
  const known = errors.filter((error) => !Number.isNaN(error));
  const onEpoch = vi.fn();
  two.train(network, examples, { ...plan, loss: "absolute", learningRates: [0], onEpoch });
  expect(onEpoch.mock.calls[0]![1]).toBeCloseTo(known.reduce((sum, error) => sum + error) / known.length, 6);
});

test("a batch with no known target makes no step", () => {
  const unknown = { ...examples, targets: examples.targets.map(() => Number.NaN) };
  expect(bitsOf(two.train(network, unknown, plan))).toBe(bitsOf(network));
});

test("a training inside onEpoch leaves the outer one as it was", () => {
  const onEpoch = (): undefined => void two.train(network, examples, planOf({ batchSize, seed: 2 }));
  expect(bitsOf(two.train(network, examples, { ...plan, onEpoch }))).toBe(
    bitsOf(one.train(network, examples, plan)),
  );
});

test("a worker thread can have helpers, and they let the process end", async () => {
  const work = `(async () => {
    const { initialNetwork } = await import("#dist/models/network/initial-network.js");
    const { loadEngine } = await import("#dist/models/network/load-engine.js");
    const examples = { inputs: new Float32Array(${batchSize * 3 * 45}), targets: new Float32Array(${batchSize * 5}).fill(2) };
    const plan = { ...${JSON.stringify(planOf({ batchSize }))}, onEpoch: (_, loss) => console.log(loss) };
    (await loadEngine("fused", 2)).train(initialNetwork(${JSON.stringify(shape)}, 1), examples, plan);
  })()`;
  const script = `new (require("node:worker_threads").Worker)(${JSON.stringify(work)}, { eval: true })`;
  const printed = await promisify(execFile)(process.execPath, ["-e", script], { cwd: packagePath() });
  expect(printed).toEqual({ stdout: "4\n", stderr: "" });
});

test.each([0, 1.5, Number.NaN])("%d threads are refused", async (threads) => {
  await expect(loadEngine("fused", threads)).rejects.toThrow("threads must be a whole number");
});

describe("a lost helper", () => {
  async function engineAndHelper(): Promise<[Engine, Worker]> {
    const [engine, [helper]] = await Promise.all([loadFusedEngine(2), once(process, "worker")]);
    return [engine, helper as Worker];
  }

  test("makes the training throw if it fails while the caller is blocked", async () => {
    const [engine, helper] = await engineAndHelper();
    const warn = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
    helper.postMessage("not a batch");
    expect(() => engine.train(network, examples, plan)).toThrow("helper thread");
    await once(helper, "error");
    expect(warn).toHaveBeenCalledOnce();
    warn.mockRestore();
  });

  test("makes the training throw if it was ended before", async () => {
    const [engine, helper] = await engineAndHelper();
    await helper.terminate();
    expect(() => engine.train(network, examples, plan)).toThrow("helper thread");
  });

  test("is given up on if it stays silent", () => {
    const progress = newProgress();
    startBatch(progress, 1);
    expect(waitForHelpers(progress, 1)).toBe(false);
  });
});
