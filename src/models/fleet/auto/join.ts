// Stacking (Breiman, 1996): weights that are never negative and sum to 1, chosen for the least squared error
// on a span that the members were not trained on.

import { addToGram } from "../../ridge.js";
import type { Fleet, FleetContext, FleetPredictor } from "../fleet.js";
import { MEMBERS, memberForecasts } from "./members.js";
import type { Path } from "./path.js";

const SIZE = MEMBERS.length;
/** The weights without evidence, in the order of MEMBERS. */
const PRIOR = [0.5, 0.2, 0, 0.3, 0];
/** The pull toward the prior weights, as a share of their squared error. */
const POOLED_PULL = 0.1;
const OWN_PULL = 1;
const MOST_CUTOFFS = 1500;

/** [horizons, M, members] */
export type JoinWeights = number[][][];

/** `path` must have been fitted on the first `trainLength` buckets alone. */
export function fitJoin(
  context: FleetContext,
  path: Path,
  view: FleetPredictor,
  fleet: Fleet,
  trainLength: number,
): JoinWeights {
  const { horizons } = context;
  const first = Math.max(0, trainLength - 1);
  const span = Math.max(0, fleet.length - 1 - first);
  const count = Math.min(span, MOST_CUTOFFS);
  const cutoffs = Int32Array.from(
    { length: count },
    (_, index) => first + Math.floor((index * span) / count),
  );
  const views = count ? view.predict(fleet, cutoffs) : [];
  // The products of the members' errors, [members, members], by horizon and machine.
  const grams = horizons.map(() =>
    Array.from({ length: fleet.machines }, () => new Float64Array(SIZE * SIZE)),
  );
  const errors = new Float64Array(SIZE);
  for (const { machine, horizonIndex, track, forecasts } of memberForecasts(
    context,
    path,
    fleet,
    cutoffs,
    views,
  )) {
    for (let index = 0; index < count; index++) {
      const actual = track.values[cutoffs[index]! + horizons[horizonIndex]!] ?? Number.NaN;
      if (Number.isNaN(actual)) continue;
      for (let member = 0; member < SIZE; member++)
        errors[member] = forecasts[index * SIZE + member]! - actual;
      addToGram(grams[horizonIndex]![machine]!, errors);
    }
  }
  return grams.map((byMachine, horizonIndex) => {
    // A span that holds few horizons is a few events, however many cutoffs it has.
    const doubt = 1 + (10 * horizons[horizonIndex]!) / Math.max(1, span);
    const total = byMachine.reduce((sum, gram) => sum.map((value, index) => value + gram[index]!));
    const pooled = bestWeights(total, PRIOR, POOLED_PULL * doubt);
    return byMachine.map((gram) => bestWeights(gram, pooled, OWN_PULL * doubt));
  });
}

/** Minimises w'Gw + penalty |w - prior|² by moving weight between pairs of members. `gram` is a lower triangle. */
export function bestWeights(gram: Float64Array, prior: number[], pull: number): number[] {
  const size = prior.length;
  const at = (i: number, j: number): number => gram[Math.max(i, j) * size + Math.min(i, j)]!;
  const weights = [...prior];
  const slope = (i: number): number => weights.reduce((sum, weight, j) => sum + weight * at(i, j), 0);
  const penalty = pull * weights.reduce((sum, weight, i) => sum + weight * slope(i), 0);
  if (!(penalty > 0)) return weights;
  for (let sweep = 0; sweep < 30; sweep++) {
    for (let i = 0; i < size; i++) {
      for (let j = 0; j < i; j++) {
        const gap = slope(j) - slope(i) + penalty * (weights[j]! - prior[j]! - weights[i]! + prior[i]!);
        const curvature = Math.max(0, at(i, i) + at(j, j) - 2 * at(i, j)) + 2 * penalty;
        const moved = Math.max(-weights[i]!, Math.min(weights[j]!, gap / curvature));
        weights[i]! += moved;
        weights[j]! -= moved;
      }
    }
  }
  return weights;
}
