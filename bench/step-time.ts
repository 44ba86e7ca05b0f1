import { availableParallelism } from "node:os";
import { initialNetwork } from "#dist/models/network/initial-network.js";
import type { Engine, NetworkShape, TrainingPlan } from "#dist/models/network/network.js";
import { seededRandom } from "#dist/random.js";
import { median, rounded } from "./benchmark.js";
import { runPythonPeer } from "./python-peer.js";

/** Training on squared error, over uniform random examples. */
export interface Workload {
  shape: NetworkShape;
  batchSize: number;
  /** Per epoch. */
  batches: number;
  optimizer: TrainingPlan["optimizer"];
  learningRate: number;
}

// Each contender warms up for one round, and its figure is the median of the rounds after it.
const ROUNDS = 7;
const ROUND_MS = 300;
const MOST_EPOCHS = 100_000;

/** Milliseconds per step through `Engine.train`, with each epoch's shuffle and copy of the weights. */
export function timeEngine(engine: Engine, workload: Workload, rounds: number = ROUNDS): number {
  const { shape, batchSize, batches, optimizer, learningRate } = workload;
  const random = seededRandom("benchmark");
  const rows = (width: number): Float32Array =>
    Float32Array.from({ length: batches * batchSize * width }, random);
  const examples = { inputs: rows(shape.steps * shape.inputs), targets: rows(shape.outputs) };
  const stepMs: number[] = [];
  let start = performance.now();
  let steps = 0;
  engine.train(initialNetwork(shape, 0), examples, {
    loss: "squared",
    optimizer,
    learningRates: new Array<number>(MOST_EPOCHS).fill(learningRate),
    batchSize,
    seed: 0,
    onEpoch(_, loss) {
      if (!Number.isFinite(loss)) throw new Error(`The ${engine.name} engine's loss is ${loss}.`);
      steps += batches;
      const elapsedMs = performance.now() - start;
      if (elapsedMs >= ROUND_MS) {
        stepMs.push(elapsedMs / steps);
        start += elapsedMs;
        steps = 0;
      }
      return stepMs.length <= rounds;
    },
  });
  return median(stepMs.slice(1));
}

interface PyTorchSetting {
  threads: number;
  fusedOptimizer: boolean;
}

interface PyTorchReply {
  version: string;
  runs: (PyTorchSetting & { stepMs: number[] })[];
}

/** Milliseconds per step under PyTorch's fastest setting. */
export function timePyTorch(workload: Workload): PyTorchSetting & { version: string; stepMs: number } {
  const threadCounts = [...new Set([1, availableParallelism()])];
  const { version, runs } = runPythonPeer<PyTorchReply>(
    { script: "train_step.py", packages: { torch: "pytorch-cpu" } },
    { ...workload, threadCounts, rounds: ROUNDS, roundMs: ROUND_MS },
  );
  const timed = runs.map((run) => ({ ...run, version, stepMs: median(run.stepMs) }));
  return timed.reduce((best, run) => (run.stepMs < best.stepMs ? run : best));
}

export function printRow(stepMs: number, label: string): void {
  console.log(`${String(rounded(stepMs)).padStart(10)}  ${label}`);
}
