import type { Examples } from "../../network/network.js";
import { addToGram, addToMoments, solveRidge } from "../../ridge.js";
import { targetOf } from "./examples.js";
import { FEATURES, type FleetStatistics, featureWriter, LEVELS } from "./features.js";
import type { RollingStatistics } from "./rolling-statistics.js";

const POOLED_PENALTY = 10;
const OVERLAP_PENALTY = 2;
const OWN_PENALTY = 80;
/** Neighbouring cutoffs say much the same, so a long history is thinned to about this many. */
const OWN_ROWS = 1500;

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
  return ridgeToward(prior, penalty, targets.length, (row, index) => {
    for (let level = 0; level < LEVELS; level++) row[level] = inputs[index * FEATURES + level]!;
    return targets[index]!;
  });
}

/** One machine's own regression, shrunk toward the pooled one. */
export function fitOwn(
  fleetStatistics: FleetStatistics,
  rolling: RollingStatistics,
  horizon: number,
  pooled: number[],
): number[] {
  const write = featureWriter(fleetStatistics, rolling, horizon);
  const span = Math.max(0, fleetStatistics.fleet.length - horizon - rolling.first);
  const count = Math.min(span, OWN_ROWS);
  // Errors overlap more at longer horizons, so the same rows are less evidence.
  const penalty = OWN_PENALTY * (4 + horizon);
  return ridgeToward(pooled, penalty, count, (row, index) => {
    // The golden ratio jitters the steps, so that they never lock onto one phase of a cycle.
    const cutoff = rolling.first + Math.floor(((index + ((index * 0.618034) % 1)) * span) / count);
    write(row, cutoff);
    return targetOf(rolling, cutoff, horizon);
  });
}

/** `example` fills a row and returns its target, or NaN to leave it out. */
function ridgeToward(
  prior: number[],
  penalty: number,
  count: number,
  example: (row: Float64Array, index: number) => number,
): number[] {
  const gram = new Float64Array(LEVELS * LEVELS);
  const moments = new Float64Array(LEVELS);
  const row = new Float64Array(FEATURES);
  const levels = row.subarray(0, LEVELS);
  for (let index = 0; index < count; index++) {
    const target = example(row, index);
    if (Number.isNaN(target)) continue;
    addToGram(gram, levels);
    addToMoments(moments, levels, target - weigh(prior, row));
  }
  const change = solveRidge(gram, moments, { penalty, hasIntercept: false });
  return prior.map((weight, index) => weight + change[index]!);
}
