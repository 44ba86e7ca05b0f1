export interface Part {
  share: number;
  mean: number;
  sd: number;
}

/** A logistic distribution of this scale has the 10% and 90% quantiles of the standard normal one, and heavier tails. */
const SCALE = 0.5833;

/** Of a mixture whose shares add up to 1. It lies among the parts' own, and is found by bisection. */
export function mixtureQuantile(parts: Part[], quantile: number): number {
  const own = parts.map(({ mean, sd }) => mean + SCALE * sd * Math.log(quantile / (1 - quantile)));
  let low = Math.min(...own);
  let high = Math.max(...own);
  for (let round = 0; round < 11 && low < high; round++) {
    const middle = (low + high) / 2;
    let below = 0;
    for (const { share, mean, sd } of parts)
      below += share / (1 + Math.exp((mean - middle) / (SCALE * sd || Number.MIN_VALUE)));
    if (below < quantile) low = middle;
    else high = middle;
  }
  return (low + high) / 2;
}
