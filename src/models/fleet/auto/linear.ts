import type { Examples } from "../../network/network.js";
import { addToGram, addToMoments, solveRidge } from "../../ridge.js";
import { targetOf } from "./examples.js";
import { FEATURES, type FleetStatistics, featureWriter, LEVELS } from "./features.js";
import { jitterOf } from "./jitter.js";
import type { RollingStatistics } from "./rolling-statistics.js";

const POOLED_PENALTY = 10;
/** So few weights learn no more from more examples. */
const POOLED_ROWS = 90_000;
const OVERLAP_PENALTY = 2;
const OWN_PENALTY = 30;
/** Neighbouring cutoffs say much the same, so a long history is thinned to about this many. */
const OWN_ROWS = 1500;
/** From this horizon on, neighbours share most of their target too, and a third as many do. */
const FAR_HORIZON = 24;
const FAR_THINNING = 3;

/** The weighted sum of the levels of the row that starts at `offset`. */
export function weigh(weights: number[], rows: Float32Array | Float64Array, offset = 0): number {
  let sum = 0;
  for (let index = 0; index < LEVELS; index++) sum += weights[index]! * rows[offset + index]!;
  return sum;
}

/**
 * One ridge regression for all machines, from a history that is `horizonsHeld` horizons long. With few examples it
 * stays near the mean of the last six buckets, and with few horizons near the machine's mean.
 */
export function fitPooled({ inputs, targets }: Examples, horizonsHeld: number): number[] {
  // Targets overlap and machines move together, so the evidence grows with the history and not with the examples.
  const penalty = POOLED_PENALTY + (OVERLAP_PENALTY * targets.length) / Math.max(1, horizonsHeld);
  const prior = Array.from({ length: LEVELS }, (_, index) => (index === 4 ? POOLED_PENALTY / penalty : 0));
  const sums = new NormalSums();
  const step = Math.ceil(targets.length / POOLED_ROWS);
  for (let index = 0; index < targets.length; index += step) {
    for (let level = 0; level < LEVELS; level++) sums.row[level] = inputs[index * FEATURES + level]!;
    sums.add(targets[index]!);
  }
  return sums.toward(prior, penalty / Math.max(1, step));
}

/** One machine's own regression on each of these ascending lengths, shrunk toward the pooled one. */
export function fitOwn(
  fleetStatistics: FleetStatistics,
  rolling: RollingStatistics,
  horizon: number,
  fits: { length: number; pooled: number[] }[],
): number[][] {
  const write = featureWriter(fleetStatistics, rolling, horizon);
  const span = Math.max(0, fleetStatistics.fleet.length - horizon - rolling.first);
  const count = Math.min(span, horizon < FAR_HORIZON ? OWN_ROWS : OWN_ROWS / FAR_THINNING);
  // Errors overlap more at longer horizons, so the same rows are less evidence.
  const penalty = (OWN_PENALTY * (4 + horizon) * (1 + horizon / 40) * count) / Math.min(span, OWN_ROWS);
  const sums = new NormalSums();
  let index = 0;
  return fits.map(({ length, pooled }) => {
    for (; index < count; index++) {
      const cutoff = rolling.first + Math.floor(((index + jitterOf(index)) * span) / count);
      if (cutoff + horizon >= length) break;
      write(sums.row, cutoff);
      sums.add(targetOf(rolling, cutoff, horizon));
    }
    // Five decimals keep a saved fleet small.
    return count === 0
      ? pooled
      : sums.toward(pooled, penalty).map((weight) => Math.round(1e5 * weight) / 1e5 + 0);
  });
}

/** The sums of a regression on the levels, which grow a row at a time. */
class NormalSums {
  readonly row = new Float64Array(FEATURES);
  private readonly levels = this.row.subarray(0, LEVELS);
  private readonly gram = new Float64Array(LEVELS * LEVELS);
  private readonly moments = new Float64Array(LEVELS);

  /** Adds `row`, unless its target is NaN. */
  add(target: number): void {
    if (Number.isNaN(target)) return;
    addToGram(this.gram, this.levels);
    addToMoments(this.moments, this.levels, target);
  }

  toward(prior: number[], penalty: number): number[] {
    const pulled = this.moments.map((moment, index) => moment + penalty * prior[index]!);
    return solveRidge(this.gram, pulled, { penalty, hasIntercept: false });
  }
}
