// TensorFlow.js's layers format, written directly because loading the library takes about a second.

import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { messageOf, TracecastError } from "../../errors.js";
import { checkNetwork } from "./checks.js";
import type { Network, NetworkShape } from "./network.js";
import { shapeOf, topologyOf } from "./topology.js";
import { weightLayout } from "./weight-layout.js";

const MODEL_FILE = "model.json";
const WEIGHTS_FILE = "weights.bin";
const FLOAT_BYTES = Float32Array.BYTES_PER_ELEMENT;

/** Writes a folder that `tf.loadLayersModel` opens. Equal networks give equal bytes. */
export async function saveNetwork(network: Network, folder: string): Promise<void> {
  checkNetwork(network);
  const specs = weightLayout(network.shape).map(({ name, dimensions }) => ({
    name,
    shape: dimensions,
    dtype: "float32",
  }));
  const model = {
    format: "layers-model",
    generatedBy: "tracecast",
    modelTopology: topologyOf(network.shape),
    weightsManifest: [{ paths: [WEIGHTS_FILE], weights: specs }],
  };
  const tensors = network.weights.map(
    (each) => new Uint8Array(each.buffer, each.byteOffset, each.byteLength),
  );
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, WEIGHTS_FILE), Buffer.concat(tensors));
  await writeFile(join(folder, MODEL_FILE), `${JSON.stringify(model, null, 2)}\n`);
}

export async function loadNetwork(folder: string): Promise<Network> {
  try {
    const shape = await readShape(join(folder, MODEL_FILE));
    return { shape, weights: await readWeights(join(folder, WEIGHTS_FILE), shape) };
  } catch (error) {
    const message = `Cannot load the network in ${folder}: ${messageOf(error)}. Train it again.`;
    throw new TracecastError("input", message);
  }
}

async function readShape(path: string): Promise<NetworkShape> {
  const model: { modelTopology?: unknown } | null = JSON.parse(await readFile(path, "utf8"));
  const shape = shapeOf(model?.modelTopology);
  if (!shape) {
    throw new Error(
      `${MODEL_FILE} does not describe a GRU, LSTM, simple RNN or dense network as tracecast saves it`,
    );
  }
  return shape;
}

async function readWeights(path: string, shape: NetworkShape): Promise<Float32Array[]> {
  // Copied, because a Buffer may be an unaligned part of a larger one.
  const { buffer } = new Uint8Array(await readFile(path));
  const layout = weightLayout(shape);
  const expected = layout.reduce((sum, { size }) => sum + size * FLOAT_BYTES, 0);
  if (buffer.byteLength !== expected) {
    throw new Error(`${WEIGHTS_FILE} has ${buffer.byteLength} bytes, but ${MODEL_FILE} needs ${expected}`);
  }
  let end = 0;
  return layout.map(({ size }) => {
    const start = end;
    end += size * FLOAT_BYTES;
    return new Float32Array(buffer.slice(start, end));
  });
}
