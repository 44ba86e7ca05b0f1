import { createRequire } from "node:module";
import type * as Tfjs from "@tensorflow/tfjs";

export type Tf = typeof Tfjs;

/** TensorFlow.js with its back end chosen and ready. */
export interface TensorFlow {
  tf: Tf;
  name: "tfjs-node" | "tfjs-wasm";
}

// These packages are CommonJS, and `require` keeps the optional one out of the compiler's sight.
const require = createRequire(import.meta.url);

/** On `@tensorflow/tfjs-node` where that loads, else on the wasm back end. */
export async function loadTensorFlow(): Promise<TensorFlow> {
  return (await loadNativeBackend()) ?? loadWasmBackend();
}

export async function loadWasmBackend(): Promise<TensorFlow> {
  const tf: Tf = require("@tensorflow/tfjs");
  require("@tensorflow/tfjs-backend-wasm");
  if (!(await tf.setBackend("wasm"))) throw new Error("TensorFlow.js could not start its wasm back end.");
  return { tf, name: "tfjs-wasm" };
}

async function loadNativeBackend(): Promise<TensorFlow | undefined> {
  // Stops libtensorflow's start-up notices. Only the main thread can change the environment that it reads.
  process.env.TF_CPP_MIN_LOG_LEVEL ??= "2";
  restoreRemovedUtilities();
  try {
    require("@tensorflow/tfjs-node");
  } catch {
    // Not installed, or installed without its binding. The engine's name records the outcome.
    return undefined;
  }
  const tf: Tf = require("@tensorflow/tfjs");
  return (await tf.setBackend("tensorflow")) ? { tf, name: "tfjs-node" } : undefined;
}

/** tfjs-node 4.22 calls two functions of `node:util` that later versions of Node lack. */
function restoreRemovedUtilities(): void {
  const util: Record<string, unknown> = require("node:util");
  util.isNullOrUndefined ??= (value: unknown) => value === null || value === undefined;
  util.isArray ??= Array.isArray;
}
