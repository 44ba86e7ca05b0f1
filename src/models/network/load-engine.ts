import { checkThreads } from "./checks.js";
import { loadFusedEngine } from "./fused-engine.js";
import type { Engine, EngineName } from "./network.js";
import { loadTensorFlow } from "./tensorflow.js";
import { tfjsEngine } from "./tfjs-engine.js";

const loaded = new Map<string, Promise<Engine>>();

/**
 * Loads an engine once per calling thread. Only "tfjs" loads TensorFlow.js, and only "fused" uses
 * `threads`: it spreads a large batch over that many, the caller's included, with the same result.
 */
export async function loadEngine(name: EngineName, threads: number = 1): Promise<Engine> {
  checkThreads(threads);
  const key = name === "fused" ? `${name} ${threads}` : name;
  const engine =
    loaded.get(key) ?? (name === "fused" ? loadFusedEngine(threads) : loadTensorFlow().then(tfjsEngine));
  loaded.set(key, engine);
  return engine;
}
