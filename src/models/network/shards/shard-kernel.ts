import { floatsAt, type Kernel, openNetwork } from "../fused-kernel.js";
import type { SharedBatch } from "./batch.js";
import type { ShardLayout } from "./layout.js";

/** A kernel with room for one shard at a time. */
export interface ShardKernel {
  /** The address of its weights, which the caller fills. */
  weights: number;
  /** Writes that shard's loss and gradients into the batch. */
  differentiate(batch: SharedBatch, shard: number): void;
}

export function openShardKernel(kernel: Kernel, { shape, rows }: ShardLayout, isAdam: boolean): ShardKernel {
  const weights = openNetwork(kernel, shape, rows);
  const weightCount = kernel.weightCount();
  const gradients = kernel.startTraining(isAdam);
  const exampleSize = shape.steps * shape.inputs;
  const inputs = kernel.allocate(rows, exampleSize);
  const targets = kernel.allocate(rows, shape.outputs);
  return {
    weights,
    differentiate(batch, shard) {
      const first = shard * rows;
      const end = Math.min(first + rows, batch.size);
      floatsAt(kernel, inputs).set(batch.inputs.subarray(first * exampleSize, end * exampleSize));
      floatsAt(kernel, targets).set(batch.targets.subarray(first * shape.outputs, end * shape.outputs));
      batch.losses[shard] = kernel.differentiateShard(
        inputs,
        targets,
        end - first,
        batch.known,
        batch.isAbsolute,
      );
      batch.gradients.set(floatsAt(kernel, gradients, weightCount), shard * weightCount);
    },
  };
}
