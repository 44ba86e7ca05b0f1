import type { NetworkShape } from "../network.js";
import { weightLayout } from "../weight-layout.js";

/** How a training cuts its batches. The number of threads has no say, so it cannot change a result. */
export interface ShardLayout {
  shape: NetworkShape;
  /** Examples in each shard but a batch's last. */
  rows: number;
  /** In a full batch. */
  shards: number;
}

/** Each shard holds a copy of the gradients, so this bounds their memory. */
export const MOST_SHARDS = 16;
/** A shard copies the weights and gradients once, which is only negligible if it uses each this often. */
const LEAST_WEIGHT_USES = 512;
/** Multiplications in a shard's forward pass. Fewer would not repay waking a thread. */
const LEAST_WORK = 2 ** 23;
/** The height of the matrix product's fastest tile. */
const TILE_ROWS = 4;

export function layOutShards(shape: NetworkShape, batch: number): ShardLayout {
  const weights = weightLayout(shape).reduce((sum, { size }) => sum + size, 0);
  const usesPerRow = shape.cell === "dense" ? 1 : shape.steps;
  const leastRows = Math.max(LEAST_WEIGHT_USES, LEAST_WORK / weights) / usesPerRow;
  const wanted = Math.min(MOST_SHARDS, Math.floor(batch / leastRows));
  if (wanted < 2) return { shape, rows: batch, shards: 1 };
  const rows = TILE_ROWS * Math.ceil(batch / wanted / TILE_ROWS);
  return { shape, rows, shards: Math.ceil(batch / rows) };
}
