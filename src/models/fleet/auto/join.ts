// Weighs the members by their recent errors, as far as those are known at each cutoff.

import { addToGram } from "../../ridge.js";
import type { Fleet } from "../fleet.js";
import { MEMBERS } from "./members.js";
import { bestWeights } from "./weights.js";

const SIZE = MEMBERS.length;
/** The weights without evidence, in the order of MEMBERS. Far ahead little is known of which is best, so they spread. */
const NEAR_PRIOR = [0.5, 0.2, 0, 0.3, 0, 0, 0];
const FAR_PRIOR = [0.25, 0.1, 0.1, 0.25, 0.2, 0.1, 0];
/** The horizon, in buckets, that takes half of each. */
const MIDDLE_HORIZON = 72;
/** The fleet's pull toward the prior and a machine's toward the fleet, as shares of their squared error. */
const POOLED_PULL = 0.03;
const OWN_PULL = 0.5;
/** Past this horizon the fleet's pull grows in proportion: errors arrive a horizon late, when they say less of what is next. */
const TIMELY_HORIZON = 30;
/** In buckets: how often the weights are chosen again, and how long an error takes to fade to 1/e. */
const REFRESH = 12;
const MEMORY = 864;

/** The members' forecasts at one horizon. */
export interface Ledger {
  horizon: number;
  /** Ascending. */
  cutoffs: Int32Array;
  /** [C, M, members] */
  forecasts: Float32Array;
}

/**
 * [asked, M]. `trainingCutoffs` and `asked` are ascending rows of the ledger: those whose errors teach the weights, and
 * those to join. No lesson may come before the bucket `from`, and the members must have trained on none.
 */
export function join(
  fleet: Fleet,
  { horizon, cutoffs, forecasts }: Ledger,
  from: number,
  trainingCutoffs: Int32Array,
  asked: Int32Array,
): Float32Array {
  const { machines, values } = fleet;
  const joined = new Float32Array(asked.length * machines);
  // The products of the members' errors, [M, members, members].
  const products = new Float64Array(machines * SIZE * SIZE);
  const grams = Array.from({ length: machines }, (_, machine) =>
    products.subarray(machine * SIZE * SIZE, (machine + 1) * SIZE * SIZE),
  );
  const errors = new Float64Array(SIZE);
  const kept = Math.exp(-REFRESH / MEMORY);
  let weights = grams.map(() => priorAt(horizon));
  let now = from;
  let learned = 0;

  function advance(): void {
    now += REFRESH;
    for (let index = 0; index < products.length; index++) products[index]! *= kept;
    for (
      ;
      learned < trainingCutoffs.length && cutoffs[trainingCutoffs[learned]!]! + horizon <= now;
      learned++
    ) {
      const row = trainingCutoffs[learned]!;
      for (let machine = 0; machine < machines; machine++) {
        const actual = values[(cutoffs[row]! + horizon) * machines + machine]!;
        if (Number.isNaN(actual)) continue;
        const start = (row * machines + machine) * SIZE;
        for (let member = 0; member < SIZE; member++) errors[member] = forecasts[start + member]! - actual;
        addToGram(grams[machine]!, errors);
      }
    }
  }

  for (const [index, row] of asked.entries()) {
    if (now + REFRESH <= cutoffs[row]!) {
      while (now + REFRESH <= cutoffs[row]!) advance();
      weights = weightsOf(grams, horizon, Math.min(MEMORY, now - from - horizon));
    }
    for (let machine = 0; machine < machines; machine++) {
      const own = weights[machine]!;
      const start = (row * machines + machine) * SIZE;
      let sum = 0;
      for (let member = 0; member < SIZE; member++) sum += own[member]! * forecasts[start + member]!;
      joined[index * machines + machine] = sum;
    }
  }
  return joined;
}

function priorAt(horizon: number): number[] {
  const far = horizon / (horizon + MIDDLE_HORIZON);
  return NEAR_PRIOR.map((weight, member) => weight + far * (FAR_PRIOR[member]! - weight));
}

/** [M, members], from errors that cover `span` buckets. */
function weightsOf(grams: Float64Array[], horizon: number, span: number): number[][] {
  // A span that holds few horizons is a few events, however many cutoffs it has.
  const doubt = 1 + (10 * horizon) / Math.max(1, span);
  const total = new Float64Array(SIZE * SIZE);
  for (const gram of grams) for (let index = 0; index < total.length; index++) total[index]! += gram[index]!;
  const lateness = Math.max(1, horizon / TIMELY_HORIZON);
  const pooled = bestWeights(total, priorAt(horizon), POOLED_PULL * lateness * doubt);
  return grams.map((gram) => bestWeights(gram, pooled, OWN_PULL * doubt));
}
