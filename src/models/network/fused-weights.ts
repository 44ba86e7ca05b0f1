// The kernel keeps a network's tensors end to end, with each block of columns padded to whole vectors.

import type { Network, NetworkShape } from "./network.js";
import { weightLayout } from "./weight-layout.js";

const LANES = 4;

/** Leaves the padding in `packed` as it is. */
export function packWeights({ shape, weights }: Network, packed: Float32Array): void {
  forEachWeight(shape, (tensor, index, place) => {
    packed[place] = weights[tensor]![index]!;
  });
}

export function unpackWeights(shape: NetworkShape, packed: Float32Array): Network {
  const weights = weightLayout(shape).map(({ size }) => new Float32Array(size));
  forEachWeight(shape, (tensor, index, place) => {
    weights[tensor]![index] = packed[place]!;
  });
  return { shape, weights };
}

function forEachWeight(
  shape: NetworkShape,
  visit: (tensor: number, index: number, place: number) => void,
): void {
  let place = 0;
  for (const [tensor, { size, blockWidth }] of weightLayout(shape).entries()) {
    for (let start = 0; start < size; start += blockWidth) {
      for (let column = 0; column < blockWidth; column++) visit(tensor, start + column, place + column);
      place += Math.ceil(blockWidth / LANES) * LANES;
    }
  }
}
