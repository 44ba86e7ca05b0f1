import { loadEngine } from "#dist/models/network/load-engine.js";
import { type Figures, rounded } from "./benchmark.js";
import { printRow, timeEngine, timePyTorch, type Workload } from "./step-time.js";

/** IGRU-SD's network. Its 336 training hours hold 312 windows of 24. */
const PAPER: Workload = {
  shape: { cell: "gru", steps: 24, inputs: 1, units: 8, outputs: 1 },
  batchSize: 1,
  batches: 312,
  optimizer: "adam",
  learningRate: 0.0001,
};

/** One training step (forward, backward and Adam) on each engine and on PyTorch. */
export async function benchmarkTraining(): Promise<Figures> {
  const pytorch = timePyTorch(PAPER);
  const fusedMs = timeEngine(await loadEngine("fused"), PAPER);
  const tfjs = await loadEngine("tfjs");
  // A round ends with an epoch, and a whole one takes stock layers many seconds.
  const tfjsMs = timeEngine(tfjs, { ...PAPER, batches: 8 });

  const setting = `${pytorch.threads} thread(s), ${pytorch.fusedOptimizer ? "fused" : "plain"} Adam`;
  const { steps, units } = PAPER.shape;
  console.log(`ms per GRU training step: batch ${PAPER.batchSize}, ${steps} steps, ${units} units`);
  printRow(fusedMs, "fused");
  printRow(tfjsMs, tfjs.name);
  printRow(pytorch.stepMs, `PyTorch ${pytorch.version} at its best: ${setting}`);
  return {
    fused_ms: rounded(fusedMs),
    tfjs_ms: rounded(tfjsMs),
    tfjs_engine: tfjs.name,
    pytorch_ms: rounded(pytorch.stepMs),
    pytorch_version: pytorch.version,
    pytorch_threads: pytorch.threads,
    speedup: rounded(pytorch.stepMs / fusedMs),
  };
}
