import { checkInputs, checkTraining } from "./checks.js";
import { runEpochs, type Training } from "./epochs.js";
import { floatsAt, type Kernel, loadKernelPool, openNetwork } from "./fused-kernel.js";
import { packWeights, unpackWeights } from "./fused-weights.js";
import { plainBuild } from "./kernel-build.js";
import type { Engine, Examples, Network, TrainingPlan } from "./network.js";
import { layOutShards } from "./shards/layout.js";
import { startTeam, type Team } from "./shards/team.js";
import { shardedTraining } from "./shards/training.js";

const PREDICTION_BATCH = 32;

/** The engine that runs forward pass, backward pass and optimiser in one WebAssembly kernel. */
export async function loadFusedEngine(threads: number): Promise<Engine> {
  const [withKernel, withPlainKernel] = [loadKernelPool(), loadKernelPool(plainBuild())];
  const team = await startTeam(threads);
  return {
    name: "fused",
    train: (network, examples, plan) => withKernel((kernel) => train(kernel, team, network, examples, plan)),
    predict: (network, inputs) => withPlainKernel((kernel) => predict(kernel, network, inputs)),
  };
}

function train(
  kernel: Kernel,
  team: Team,
  network: Network,
  examples: Examples,
  plan: TrainingPlan,
): Network {
  const count = checkTraining(network, examples, plan);
  const layout = layOutShards(network.shape, Math.min(plan.batchSize, count));
  const training =
    layout.shards > 1
      ? shardedTraining(kernel, team, network, examples, plan, layout)
      : wholeBatchTraining(kernel, network, examples, plan, count);
  return runEpochs(training, count, plan);
}

/** Leaves a whole epoch to the kernel, because a small step cannot afford a call from JavaScript. */
function wholeBatchTraining(
  kernel: Kernel,
  network: Network,
  examples: Examples,
  plan: TrainingPlan,
  count: number,
): Training {
  const weights = open(kernel, network, Math.min(plan.batchSize, count));
  kernel.startTraining(plan.optimizer === "adam");
  const inputs = copyIn(kernel, examples.inputs);
  const targets = copyIn(kernel, examples.targets);
  const orderAddress = kernel.allocate(1, count);
  return {
    runEpoch(order, learningRate) {
      new Int32Array(kernel.memory.buffer, orderAddress).set(order);
      return kernel.trainEpoch(inputs, targets, orderAddress, count, learningRate, plan.loss === "absolute");
    },
    snapshot: () => unpackWeights(network.shape, floatsAt(kernel, weights)),
  };
}

function predict(kernel: Kernel, network: Network, inputs: Float32Array): Float32Array {
  const count = checkInputs(network, inputs);
  const { outputs } = network.shape;
  const exampleSize = network.shape.steps * network.shape.inputs;
  const largestBatch = Math.min(PREDICTION_BATCH, count);
  open(kernel, network, largestBatch);
  const batchInputs = kernel.allocate(largestBatch, exampleSize);
  const batchOutputs = kernel.allocate(largestBatch, outputs);
  const predictions = new Float32Array(count * outputs);
  for (let first = 0; first < count; first += largestBatch) {
    const batch = Math.min(largestBatch, count - first);
    floatsAt(kernel, batchInputs).set(inputs.subarray(first * exampleSize, (first + batch) * exampleSize));
    kernel.predictBatch(batchInputs, batchOutputs, batch);
    predictions.set(floatsAt(kernel, batchOutputs, batch * outputs), first * outputs);
  }
  return predictions;
}

/** Returns the address of the network's weights. */
function open(kernel: Kernel, network: Network, largestBatch: number): number {
  const address = openNetwork(kernel, network.shape, largestBatch);
  packWeights(network, floatsAt(kernel, address));
  return address;
}

function copyIn(kernel: Kernel, values: Float32Array): number {
  const address = kernel.allocate(1, values.length);
  floatsAt(kernel, address).set(values);
  return address;
}
