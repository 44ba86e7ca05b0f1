// Gradient boosting of regression trees on absolute error (Friedman, 2001, algorithm 3) or pinball loss. As in LightGBM (Ke et al.,
// 2017), inputs are binned once, and a tree grows at whichever leaf gains most. N counts rows and F inputs.

import { median, quantile } from "../robust/statistics.js";
import { binInputs } from "./bins.js";
import { growTree, type Tree, type TreeLimits } from "./grow.js";

export interface Boosting extends TreeLimits {
  trees: number;
  learningRate: number;
  /** What it aims at, if not the median. */
  quantile?: number;
}

export interface Forest {
  base: number;
  trees: Tree[];
}

/** `inputs` is [N, F]. */
export function fitForest(inputs: Float64Array, targets: Float64Array, settings: Boosting): Forest {
  const binned = binInputs(inputs, targets.length);
  const { quantile: share } = settings;
  const aimOf = (values: Float64Array): number =>
    share === undefined ? median(values) : quantile(values, share);
  const base = aimOf(targets);
  const residuals = targets.map((target) => target - base);
  const signs = new Int8Array(targets.length);
  const trees: Tree[] = [];
  while (trees.length < settings.trees) {
    for (let row = 0; row < signs.length; row++) signs[row] = Math.sign(residuals[row]!);
    const { splits, leaves } = growTree(binned, signs, settings);
    if (leaves.length < 2) break;
    const values = leaves.map((rows) => {
      const own = new Float64Array(rows.length);
      for (let index = 0; index < rows.length; index++) own[index] = residuals[rows[index]!]!;
      // Adding 0 turns -0, which JSON can't hold, into 0.
      const value = settings.learningRate * aimOf(own) + 0;
      for (let index = 0; index < rows.length; index++) residuals[rows[index]!]! -= value;
      return value;
    });
    trees.push({ splits, values });
  }
  return { base: base + 0, trees };
}

/** A forest's splits in one array of each kind, which is faster to walk. A child is a split's number, or ~ a leaf's. */
interface Packed {
  roots: number[];
  inputs: Int32Array;
  edges: Float64Array;
  /** [splits, 2] */
  children: Int32Array;
  values: Float64Array;
}

const packedForests = new WeakMap<Tree[], Packed>();

function pack(trees: Tree[]): Packed {
  const { roots, inputs, edges, children, values }: Record<keyof Packed, number[]> = {
    roots: [],
    inputs: [],
    edges: [],
    children: [],
    values: [],
  };
  for (const { splits, values: own } of trees) {
    const [root, firstLeaf] = [inputs.length, values.length];
    roots.push(root);
    for (let place = 0; place < splits.length; place += 4) {
      inputs.push(splits[place]!);
      edges.push(splits[place + 1]!);
      for (const child of splits.slice(place + 2, place + 4))
        children.push(child < 0 ? child - firstLeaf : root + child / 4);
    }
    values.push(...own);
  }
  return {
    roots,
    inputs: new Int32Array(inputs),
    edges: new Float64Array(edges),
    children: new Int32Array(children),
    values: new Float64Array(values),
  };
}

/** `rows` is [N, F]. */
export function predictForest({ base, trees }: Forest, rows: Float64Array, count = 1): Float64Array {
  if (!packedForests.has(trees)) packedForests.set(trees, pack(trees));
  const { roots, inputs, edges, children, values } = packedForests.get(trees)!;
  const sums = new Float64Array(count).fill(base);
  const width = (rows.length / count) | 0;
  // Like rows take like paths, so a tree at a time is much faster than a row at a time.
  for (const root of roots) {
    for (let row = 0; row < count; row++) {
      let node = root;
      while (node >= 0)
        node =
          rows[row * width + inputs[node]!]! <= edges[node]! ? children[2 * node]! : children[2 * node + 1]!;
      sums[row]! += values[~node]!;
    }
  }
  return sums;
}
