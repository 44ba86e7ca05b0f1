import type { Training } from "../epochs.js";
import { floatsAt, type Kernel } from "../fused-kernel.js";
import { packWeights, unpackWeights } from "../fused-weights.js";
import type { Examples, Network, TrainingPlan } from "../network.js";
import { type SharedBatch, shardCount, sharedArrays } from "./batch.js";
import type { ShardLayout } from "./layout.js";
import { openShardKernel } from "./shard-kernel.js";
import type { Team } from "./team.js";

/** Any thread may differentiate a shard, but the calling one adds them up and runs the optimiser. */
export function shardedTraining(
  kernel: Kernel,
  team: Team,
  network: Network,
  examples: Examples,
  plan: TrainingPlan,
  layout: ShardLayout,
): Training {
  const { shape } = network;
  const own = openShardKernel(kernel, layout, plan.optimizer === "adam");
  packWeights(network, floatsAt(kernel, own.weights));
  const weightCount = kernel.weightCount();
  const shardGradients = kernel.allocate(layout.shards, weightCount);
  const arrays = sharedArrays(layout, weightCount, (bytes) => team.reserve(bytes));
  const isAbsolute = plan.loss === "absolute";

  /** Returns the batch's summed loss. */
  function step(batch: SharedBatch, learningRate: number): number {
    const shards = shardCount(batch);
    batch.weights.set(floatsAt(kernel, own.weights, weightCount));
    team.share(batch, (shard) => own.differentiate(batch, shard));
    floatsAt(kernel, shardGradients).set(batch.gradients.subarray(0, shards * weightCount));
    kernel.stepOnShards(shardGradients, shards, learningRate);
    return batch.losses.subarray(0, shards).reduce((sum, loss) => sum + loss);
  }

  return {
    runEpoch(order, learningRate) {
      let lossSum = 0;
      let knownSum = 0;
      for (let first = 0; first < order.length; first += plan.batchSize) {
        const chosen = order.subarray(first, first + plan.batchSize);
        gather(examples.targets, chosen, shape.outputs, arrays.targets);
        const known = countKnown(arrays.targets.subarray(0, chosen.length * shape.outputs));
        if (known === 0) continue;
        gather(examples.inputs, chosen, shape.steps * shape.inputs, arrays.inputs);
        lossSum += step({ ...arrays, layout, size: chosen.length, known, isAbsolute }, learningRate);
        knownSum += known;
      }
      return lossSum / knownSum;
    },
    snapshot: () => unpackWeights(shape, floatsAt(kernel, own.weights)),
  };
}

function gather(source: Float32Array, rows: Int32Array, width: number, target: Float32Array): void {
  for (const [place, row] of rows.entries()) {
    target.set(source.subarray(row * width, (row + 1) * width), place * width);
  }
}

function countKnown(targets: Float32Array): number {
  return targets.reduce((known, target) => known + Number(!Number.isNaN(target)), 0);
}
