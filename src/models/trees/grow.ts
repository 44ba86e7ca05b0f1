// Grows one tree on the signs of the residuals. A histogram is [F, MOST_BINS, 2]: each bin's rows, and their sum of signs.

import { type Binned, MOST_BINS } from "./bins.js";

export interface TreeLimits {
  leaves: number;
  leastRows: number;
}

export interface Tree {
  /** Four numbers a split: input, edge, and where values up to and over the edge go. That is a split's place here, or ~leaf. */
  splits: number[];
  /** By leaf. */
  values: number[];
}

interface Leaf {
  rows: Int32Array;
  histogram: Int32Array;
  /** The place in `splits` that points to it. */
  parent: number;
  /** Of its best split. */
  gain: number;
  input: number;
  bin: number;
}

/** Returns the tree's splits, and the rows of each leaf. */
export function growTree(
  binned: Binned,
  signs: Int8Array,
  limits: TreeLimits,
): { splits: number[]; leaves: Int32Array[] } {
  const leafOf = (rows: Int32Array, histogram: Int32Array, parent: number): Leaf =>
    withBestSplit({ rows, histogram, parent, gain: 0, input: 0, bin: 0 }, binned, limits.leastRows);
  const all = new Int32Array(signs.length);
  for (let row = 0; row < all.length; row++) all[row] = row;
  const leaves = [leafOf(all, histogramOf(all, binned, signs), -1)];
  const splits: number[] = [];

  while (leaves.length < limits.leaves) {
    const leaf = leaves.reduce((best, other) => (other.gain > best.gain ? other : best));
    if (leaf.gain === 0) break;
    const [left, right] = partition(leaf, binned);
    // Only the smaller side is counted. The other is what remains.
    const small = histogramOf(left.length < right.length ? left : right, binned, signs);
    const large = leaf.histogram;
    for (let cell = 0; cell < large.length; cell++) large[cell]! -= small[cell]!;
    const [index, place] = [leaves.indexOf(leaf), splits.length];
    if (leaf.parent >= 0) splits[leaf.parent] = place;
    splits.push(leaf.input, binned.edges[leaf.input]![leaf.bin]!, ~index, ~leaves.length);
    leaves[index] = leafOf(left, left.length < right.length ? small : large, place + 2);
    leaves.push(leafOf(right, left.length < right.length ? large : small, place + 3));
  }
  return { splits, leaves: leaves.map(({ rows }) => rows) };
}

function histogramOf(rows: Int32Array, { edges, bins }: Binned, signs: Int8Array): Int32Array {
  const width = edges.length;
  const histogram = new Int32Array(2 * MOST_BINS * width);
  for (let index = 0; index < rows.length; index++) {
    const first = rows[index]! * width;
    const sign = signs[rows[index]!]!;
    for (let input = 0; input < width; input++) {
      const cell = 2 * (input * MOST_BINS + bins[first + input]!);
      histogram[cell]!++;
      histogram[cell + 1]! += sign;
    }
  }
  return histogram;
}

/** The gain is the fall in the squared error of the signs. */
function withBestSplit(leaf: Leaf, { edges }: Binned, leastRows: number): Leaf {
  const { histogram } = leaf;
  const count = leaf.rows.length;
  if (count < 2 * leastRows) return leaf;
  let sum = 0;
  for (let bin = 0; bin < MOST_BINS; bin++) sum += histogram[2 * bin + 1]!;
  for (let input = 0; input < edges.length; input++) {
    let leftCount = 0;
    let leftSum = 0;
    for (let bin = 0; bin < edges[input]!.length; bin++) {
      const cell = 2 * (input * MOST_BINS + bin);
      leftCount += histogram[cell]!;
      leftSum += histogram[cell + 1]!;
      if (leftCount < leastRows) continue;
      if (count - leftCount < leastRows) break;
      const lead = leftSum * count - sum * leftCount;
      const gain = (lead * lead) / (count * leftCount * (count - leftCount));
      if (gain <= leaf.gain) continue;
      leaf.gain = gain;
      leaf.input = input;
      leaf.bin = bin;
    }
  }
  return leaf;
}

/** Reorders the leaf's rows in place, and returns both sides. */
function partition({ rows, input, bin }: Leaf, { edges, bins }: Binned): [Int32Array, Int32Array] {
  let left = 0;
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index]!;
    if (bins[row * edges.length + input]! > bin) continue;
    rows[index] = rows[left]!;
    rows[left++] = row;
  }
  return [rows.subarray(0, left), rows.subarray(left)];
}
