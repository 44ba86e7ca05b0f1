import { mkdtemp, readFile, rm, truncate, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Tensor } from "@tensorflow/tfjs";
import { afterAll, expect, test } from "vitest";
import { loadEngine } from "../../../src/models/network/load-engine.js";
import { CELLS, type CellName, type Network } from "../../../src/models/network/network.js";
import { loadNetwork, saveNetwork } from "../../../src/models/network/network-files.js";
import { loadWasmBackend } from "../../../src/models/network/tensorflow.js";
import { expectClose, gru, planOf, randomExamples, randomNetwork } from "./fixtures.js";

const root = await mkdtemp(join(tmpdir(), "tracecast-network-"));
afterAll(() => rm(root, { recursive: true }));

const fused = await loadEngine("fused");
const shape = gru(6, 3, 7, 5);
const examples = randomExamples(shape, 9);
const trained = (cell: CellName): Network =>
  fused.train(randomNetwork({ ...shape, cell }), examples, planOf());

async function saved(name: string, network = trained("gru")): Promise<string> {
  await saveNetwork(network, join(root, name));
  return join(root, name);
}

test.each(CELLS)("tf.loadLayersModel opens a saved %s network and predicts the same", async (cell) => {
  const network = trained(cell);
  const folder = await saved("layers", network);
  const { tf } = await loadWasmBackend();
  // Without tfjs-node there is no file:// handler, so the library's HTTP one reads the two files.
  const fetchFunc: typeof fetch = async (name) => new Response(await readFile(join(folder, String(name))));
  const model = await tf.loadLayersModel(tf.io.http("model.json", { fetchFunc }));
  const outputs = model.predict(tf.tensor(examples.inputs, [9, 6, 3])) as Tensor;
  expectClose(outputs.dataSync(), fused.predict(network, examples.inputs), 3e-6);
});

test.each(CELLS)("a saved %s network comes back exactly, and saves again to the same bytes", async (cell) => {
  const network = trained(cell);
  const folder = await saved("first", network);
  const loaded = await loadNetwork(folder);
  expect(loaded).toEqual(network);
  await saveNetwork(loaded, join(root, "second"));
  for (const file of ["model.json", "weights.bin"]) {
    expect(await readFile(join(root, "second", file))).toEqual(await readFile(join(folder, file)));
  }
});

test("a missing folder is named", async () => {
  await expect(loadNetwork(join(root, "absent"))).rejects.toMatchObject({
    fault: "input",
    message: expect.stringContaining(`Cannot load the network in ${join(root, "absent")}`),
  });
});

test("truncated weights are refused", async () => {
  const folder = await saved("truncated");
  await truncate(join(folder, "weights.bin"), 100);
  await expect(loadNetwork(folder)).rejects.toThrow("weights.bin has 100 bytes, but model.json needs 1084");
});

test.each([
  ["gru", '"sigmoid"', '"hard_sigmoid"'],
  ["gru", '"reset_after": false', '"reset_after": true'],
  ["lstm", '"sigmoid"', '"hard_sigmoid"'],
  ["rnn", '"tanh"', '"relu"'],
  ["dense", '"tanh"', '"relu"'],
  ["dense", '"units": 7', '"units": 0'],
  ["dense", '"layers"', '"strata"'],
] as const)("a saved %s network with %s changed to %s is refused", async (cell, before, after) => {
  const folder = await saved("edited", trained(cell));
  const path = join(folder, "model.json");
  await writeFile(path, (await readFile(path, "utf8")).replace(before, after));
  await expect(loadNetwork(folder)).rejects.toThrow("does not describe a GRU, LSTM, simple RNN or dense");
});
