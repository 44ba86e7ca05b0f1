// Gradient boosting of regression trees on absolute error (Friedman, 2001, algorithm 3). As in LightGBM (Ke et al.,
// 2017), inputs are binned once, and a tree grows at whichever leaf gains most. N counts rows and F inputs.

import { median } from "../robust/statistics.js";
import { binInputs } from "./bins.js";
import { growTree, type Tree, type TreeLimits } from "./grow.js";

export interface Boosting extends TreeLimits {
  trees: number;
  learningRate: number;
}

export interface Forest {
  base: number;
  trees: Tree[];
}

/** `inputs` is [N, F]. */
export function fitForest(inputs: Float64Array, targets: Float64Array, settings: Boosting): Forest {
  const binned = binInputs(inputs, targets.length);
  const base = median(targets);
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
      const value = settings.learningRate * median(own) + 0;
      for (let index = 0; index < rows.length; index++) residuals[rows[index]!]! -= value;
      return value;
    });
    trees.push({ splits, values });
  }
  return { base: base + 0, trees };
}

/** `inputs` is [F]. */
export function predictForest({ base, trees }: Forest, inputs: ArrayLike<number>): number {
  let sum = base;
  for (const { splits, values } of trees) {
    let node = 0;
    while (node >= 0) node = splits[inputs[splits[node]!]! <= splits[node + 1]! ? node + 2 : node + 3]!;
    sum += values[~node]!;
  }
  return sum;
}
