import { availableParallelism } from "node:os";
import { loadEngine } from "#dist/models/network/load-engine.js";
import { type Figures, rounded } from "./benchmark.js";
import { printRow, timeEngine, timePyTorch, type Workload } from "./step-time.js";

/** L-PAW's network, with a linear head of one output on every side. */
const PAPER: Workload = {
  shape: { cell: "gru", steps: 32, inputs: 128, units: 128, outputs: 1 },
  batchSize: 128,
  batches: 4,
  optimizer: "sgd",
  learningRate: 0.01,
};

/** One training step (forward, backward and SGD) on each engine and on PyTorch. */
export async function benchmarkLargeTraining(): Promise<Figures> {
  const cores = availableParallelism();
  const pytorch = timePyTorch(PAPER);
  const oneThreadMs = timeEngine(await loadEngine("fused"), PAPER);
  const allThreadsMs = cores > 1 ? timeEngine(await loadEngine("fused", cores), PAPER) : oneThreadMs;
  const tfjs = await loadEngine("tfjs");
  // A step takes seconds on the wasm back end, so there one warms up and two are timed.
  const tfjsMs = timeEngine(tfjs, { ...PAPER, batches: 1 }, 2);

  const setting = `${pytorch.threads} thread(s), ${pytorch.fusedOptimizer ? "fused" : "plain"} SGD`;
  const { steps, inputs, units } = PAPER.shape;
  console.log(
    `ms per GRU training step: batch ${PAPER.batchSize}, ${steps} steps, ${inputs} inputs, ${units} units`,
  );
  printRow(oneThreadMs, "fused, 1 thread");
  if (cores > 1) printRow(allThreadsMs, `fused, ${cores} threads`);
  printRow(tfjsMs, tfjs.name);
  printRow(pytorch.stepMs, `PyTorch ${pytorch.version} at its best: ${setting}`);
  return {
    fused_one_thread_ms: rounded(oneThreadMs),
    fused_all_threads_ms: rounded(allThreadsMs),
    cores,
    tfjs_ms: rounded(tfjsMs),
    tfjs_engine: tfjs.name,
    pytorch_ms: rounded(pytorch.stepMs),
    pytorch_version: pytorch.version,
    pytorch_threads: pytorch.threads,
    speedup: rounded(pytorch.stepMs / Math.min(oneThreadMs, allThreadsMs, tfjsMs)),
  };
}
