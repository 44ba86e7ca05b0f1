import type { ShardLayout } from "./layout.js";

/** The arrays that threads exchange, all in shared memory. P is the kernel's padded count of weights. */
export interface SharedArrays {
  /** [shards]: each one's summed loss. */
  losses: Float64Array;
  /** [shards, P] */
  gradients: Float32Array;
  /** [P] */
  weights: Float32Array;
  /** [B, T, I] */
  inputs: Float32Array;
  /** [B, O] */
  targets: Float32Array;
}

/** All that a thread needs to work on a batch. Posting it copies none of the arrays. */
export interface SharedBatch extends SharedArrays {
  layout: ShardLayout;
  /** Examples in it. An epoch's last batch may leave the arrays' ends unused. */
  size: number;
  /** Its count of known targets. */
  known: number;
  isAbsolute: boolean;
}

export function shardCount({ layout, size }: SharedBatch): number {
  return Math.ceil(size / layout.rows);
}

/** `reserve` supplies a buffer of at least the given number of bytes. */
export function sharedArrays(
  { shape, rows, shards }: ShardLayout,
  weightCount: number,
  reserve: (bytes: number) => SharedArrayBuffer,
): SharedArrays {
  const inputCount = shards * rows * shape.steps * shape.inputs;
  const targetCount = shards * rows * shape.outputs;
  const floatCount = (shards + 1) * weightCount + inputCount + targetCount;
  const buffer = reserve(
    shards * Float64Array.BYTES_PER_ELEMENT + floatCount * Float32Array.BYTES_PER_ELEMENT,
  );
  const losses = new Float64Array(buffer, 0, shards);
  let offset = losses.byteLength;
  const next = (length: number): Float32Array => {
    const floats = new Float32Array(buffer, offset, length);
    offset += floats.byteLength;
    return floats;
  };
  return {
    losses,
    gradients: next(shards * weightCount),
    weights: next(weightCount),
    inputs: next(inputCount),
    targets: next(targetCount),
  };
}
