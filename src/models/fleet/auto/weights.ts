const SWEEPS = 6;

/**
 * Stacking (Breiman, 1996): weights that are never negative and sum to 1. Minimises w'Gw + penalty |w - prior|² by
 * moving weight between pairs of members. `gram` is the lower triangle of the products of their errors, and the
 * penalty is `pull` times the prior's squared error.
 */
export function bestWeights(gram: Float64Array, prior: readonly number[], pull: number): number[] {
  const size = prior.length;
  const at = (i: number, j: number): number => (i > j ? gram[i * size + j]! : gram[j * size + i]!);
  const weights = [...prior];
  // Gw, kept up to date as weight moves.
  const slopes = prior.map((_, i) => prior.reduce((sum, weight, j) => sum + weight * at(i, j), 0));
  const penalty = pull * prior.reduce((sum, weight, i) => sum + weight * slopes[i]!, 0);
  if (!(penalty > 0)) return weights;
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (let i = 0; i < size; i++) {
      for (let j = 0; j < i; j++) {
        const gap = slopes[j]! - slopes[i]! + penalty * (weights[j]! - prior[j]! - weights[i]! + prior[i]!);
        const curvature = Math.max(0, at(i, i) + at(j, j) - 2 * at(i, j)) + 2 * penalty;
        const moved = Math.max(-weights[i]!, Math.min(weights[j]!, gap / curvature));
        if (moved === 0) continue;
        weights[i]! += moved;
        weights[j]! -= moved;
        for (let k = 0; k < size; k++) slopes[k]! += moved * (at(k, i) - at(k, j));
      }
    }
  }
  return weights;
}
