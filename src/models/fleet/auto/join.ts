// Weighs the members by their recent errors, as far as those are known at each cutoff.

import { addToGram } from "../../ridge.js";
import type { Fleet } from "../fleet.js";
import { jitterOf } from "./jitter.js";
import { MEMBERS } from "./members.js";
import { bestWeights } from "./weights.js";

const SIZE = MEMBERS.length;
/** The weights without evidence, in the order of MEMBERS. Far ahead little is known of which is best, so they spread. */
const NEAR_PRIOR = [0.5, 0.2, 0, 0.3, 0, 0, 0];
const FAR_PRIOR = [0.25, 0.1, 0.1, 0.25, 0.2, 0.1, 0];
/** The horizon, in buckets, that takes half of each. */
const MIDDLE_HORIZON = 72;
/** The fleet's pull toward the prior and a machine's toward the fleet, as shares of their squared error. */
const POOLED_PULL = 0.07;
const OWN_PULL = 0.35;
/** Past this horizon the fleet's pull grows in proportion: errors arrive a horizon late, when they say less of what is next. */
const TIMELY_HORIZON = 30;
/** In buckets: how often the weights are chosen again, and how long an error takes to fade to 1/e. */
const REFRESH = 12;
const MEMORY = 864;
/** Bounds the time: the most cutoffs to learn from in a validation span's length. Far ahead, neighbours say much the same. */
const MOST_LESSONS = { near: 2500, far: 450 };
const FAR_HORIZON = 6;

/** The members' errors on the targets between two buckets, counted from 1970. */
export interface ErrorSums {
  from: number;
  until: number;
  /** Of the validation span. */
  length: number;
  /** By machine, the faded products of those errors: the lower triangle of [members, members], and zeros above it. */
  products: number[][];
}

/** The members' forecasts at one horizon. */
interface Ledger {
  horizon: number;
  /** Both ascending: all cutoffs, and those of them whose errors teach the weights. */
  cutoffs: Int32Array;
  lessons: Int32Array;
  /** [C, M, members] */
  forecasts: Float32Array;
}

export const hasDenseLessons = ({ length }: ErrorSums, horizon: number): boolean =>
  horizon < FAR_HORIZON && length > MOST_LESSONS.far;

/**
 * The cutoffs whose errors arrive after those summed and by the bucket `end`, in a fleet that begins at `start`. They are
 * fixed by the fit, so a forecast is the same whichever others are asked for.
 */
export function lessonCutoffs(sums: ErrorSums, horizon: number, start: number, end: number): Int32Array {
  const step = Math.max(1, sums.length / MOST_LESSONS[hasDenseLessons(sums, horizon) ? "near" : "far"]);
  const first = Math.max(start, sums.from, sums.until - horizon + 1);
  const cutoffs: number[] = [];
  for (let index = Math.floor((first - sums.from) / step); ; index++) {
    const cutoff = sums.from + Math.floor(index * step) + Math.floor(jitterOf(index) * Math.floor(step));
    if (cutoff >= start + end) return Int32Array.from(cutoffs);
    if (cutoff >= first) cutoffs.push(cutoff - start);
  }
}

/** `values` is [asked, M], and `sums` is `before` with the errors up to the bucket `end`. The members must have trained on no lesson. */
export function join(
  { machines, values, start }: Fleet,
  { horizon, cutoffs, lessons, forecasts }: Ledger,
  before: ErrorSums,
  asked: Int32Array,
  end: number,
): { values: Float32Array; sums: ErrorSums } {
  const joined = new Float32Array(asked.length * machines);
  const rows = new Map(Array.from(cutoffs, (cutoff, row) => [cutoff, row]));
  const products = new Float64Array(machines * SIZE * SIZE);
  const grams = Array.from({ length: machines }, (_, machine) =>
    products.subarray(machine * SIZE * SIZE, (machine + 1) * SIZE * SIZE),
  );
  for (const [machine, own] of before.products.entries()) grams[machine]!.set(own);
  const errors = new Float64Array(SIZE);
  const kept = Math.exp(-REFRESH / MEMORY);
  // An input may begin long after the sums end. They then count as its latest past.
  let now = before.until - start + REFRESH * Math.max(0, Math.floor((start - before.until) / REFRESH));
  let learned = 0;

  function advance(): void {
    now += REFRESH;
    for (let index = 0; index < products.length; index++) products[index]! *= kept;
    for (; lessons[learned]! + horizon <= now; learned++) {
      const row = rows.get(lessons[learned]!)!;
      for (let machine = 0; machine < machines; machine++) {
        const actual = values[(lessons[learned]! + horizon) * machines + machine]!;
        if (Number.isNaN(actual)) continue;
        const first = (row * machines + machine) * SIZE;
        for (let member = 0; member < SIZE; member++) errors[member] = forecasts[first + member]! - actual;
        addToGram(grams[machine]!, errors);
      }
    }
  }

  let weights: number[][] | undefined;
  for (const [index, cutoff] of asked.entries()) {
    if (!weights || now + REFRESH <= cutoff) {
      while (now + REFRESH <= cutoff) advance();
      weights = weightsOf(grams, horizon, Math.min(MEMORY, now + start - before.from - horizon));
    }
    const row = rows.get(cutoff)!;
    for (let machine = 0; machine < machines; machine++) {
      const own = weights[machine]!;
      const first = (row * machines + machine) * SIZE;
      let sum = 0;
      for (let member = 0; member < SIZE; member++) sum += own[member]! * forecasts[first + member]!;
      joined[index * machines + machine] = sum;
    }
  }
  while (now + REFRESH <= end) advance();
  const shortened = (gram: Float64Array): number[] =>
    Array.from(gram, (sum, cell) => (cell % SIZE > cell / SIZE ? 0 : Number(sum.toPrecision(8))));
  return { values: joined, sums: { ...before, until: now + start, products: grams.map(shortened) } };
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
