import { normal, type Random } from "../random.js";

/** Choices, each after its weight. The weights need not add up to 1. */
export type Weighted<T> = readonly (readonly [weight: number, choice: T])[];

/** The choice at a quantile in [0, 1). */
export function chooseAt<T>(choices: Weighted<T>, quantile: number): T {
  let left = quantile * choices.reduce((sum, [weight]) => sum + weight, 0);
  for (const [weight, choice] of choices) {
    left -= weight;
    if (left < 0) return choice;
  }
  return choices.at(-1)![1];
}

export function uniform(random: Random, least: number, most: number): number {
  return least + (most - least) * random();
}

export function logNormal(random: Random, median: number, sigma: number): number {
  return median * Math.exp(sigma * normal(random));
}

/** A log-normal's value at a quantile, by the logistic approximation to the normal, cut at 3 deviations. */
export function logNormalAt(quantile: number, median: number, sigma: number): number {
  const deviations = Math.log(quantile / (1 - quantile)) / 1.7;
  return median * Math.exp(sigma * Math.max(-3, Math.min(3, deviations)));
}

export function exponential(random: Random, mean: number): number {
  return -mean * Math.log(1 - random());
}

/** An index below `count`; a higher `skew` gives the first few a larger share. */
export function skewedIndex(random: Random, count: number, skew: number): number {
  return Math.floor(count * random() ** skew);
}

/**
 * Uniform quantiles by the golden-ratio sequence, of which any stretch covers [0, 1) evenly. Independent
 * draws from a heavy tail would make a short trace's totals depend mostly on the seed.
 */
export function evenQuantiles(random: Random): Random {
  const step = (Math.sqrt(5) - 1) / 2;
  let quantile = random();
  return () => {
    quantile = (quantile + step) % 1;
    return quantile;
  };
}
