import { loadFusedEngine } from "./fused-engine.js";
import type { Engine, EngineName } from "./network.js";
import { loadTensorFlow } from "./tensorflow.js";
import { tfjsEngine } from "./tfjs-engine.js";

const loaded = new Map<EngineName, Promise<Engine>>();

/** Loads an engine once per thread. Only "tfjs" loads TensorFlow.js. */
export function loadEngine(name: EngineName): Promise<Engine> {
  const engine =
    loaded.get(name) ?? (name === "fused" ? loadFusedEngine() : loadTensorFlow().then(tfjsEngine));
  loaded.set(name, engine);
  return engine;
}
