const SWEEPS = 3;

/**
 * Stacking (Breiman, 1996): weights that are never negative and sum to 1. Minimises w'Gw + penalty |w - prior|² by
 * moving weight between pairs of members. `gram` has the products of their errors in its lower triangle, which is
 * mirrored here. The penalty is `pull` times the prior's squared error.
 */
export function bestWeights(gram: Float64Array, prior: readonly number[], pull: number): number[] {
  const size = prior.length;
  const weights = [...prior];
  // Gw, kept up to date as weight moves.
  const slopes = new Float64Array(size);
  let penalty = 0;
  for (let i = 0; i < size; i++) {
    for (let j = i + 1; j < size; j++) gram[i * size + j] = gram[j * size + i]!;
    for (let j = 0; j < size; j++) slopes[i]! += prior[j]! * gram[i * size + j]!;
    penalty += pull * prior[i]! * slopes[i]!;
  }
  if (!(penalty > 0)) return weights;
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (let i = 0; i < size; i++) {
      for (let j = 0; j < i; j++) {
        const gap = slopes[j]! - slopes[i]! + penalty * (weights[j]! - prior[j]! - weights[i]! + prior[i]!);
        const curvature =
          Math.max(0, gram[i * size + i]! + gram[j * size + j]! - 2 * gram[i * size + j]!) + 2 * penalty;
        const moved = Math.max(-weights[i]!, Math.min(weights[j]!, gap / curvature));
        if (moved === 0) continue;
        weights[i]! += moved;
        weights[j]! -= moved;
        for (let k = 0; k < size; k++) slopes[k]! += moved * (gram[i * size + k]! - gram[j * size + k]!);
      }
    }
  }
  return weights;
}
