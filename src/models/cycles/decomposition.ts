// The classical decomposition, as Theta and ETS have it: the cycles' mean shape, added to or multiplied by a smoothed
// level. How many cycles make the shape, and for each band of steps which levels to go by, follow from what would have
// done best at earlier cutoffs.

import {
  defineForecaster,
  type Forecaster,
  type Learned,
  type ModelContext,
  requireHistory,
} from "../forecaster.js";
import type { History } from "../history.js";
import { thin } from "../robust/frame.js";
import { bandOf } from "../step-bands.js";
import { LEVELS, levelsOf } from "./levels.js";
import { bestShaping, removeShape, type Shaping, shapeOf } from "./shape.js";

/** A cycle, with the number of its repeats that make the shape. */
type Remembered = Shaping & { repeats: number };

interface DecompositionState {
  cycles: Remembered[];
  /** [band][level]: weights that add up to 1. */
  weights: number[][];
}

const REPEATS = [4, 20];
const CUTOFFS = 24;
const STEPS_PER_BAND = 6;
const LEVEL_BUCKETS = 4000;
/** A level's weight goes as its error to the minus this power. */
const SHARPNESS = 20;

interface Parts {
  /** The sum of the shapes, by offset from the cutoff, where 0 is the first bucket to forecast. */
  shapeAt(offset: number): number;
  /** [LEVELS, 3]: a forecast is the first, plus the second times the shape, plus the third times the step. */
  levels: Float64Array;
}

function partsOf(values: Float64Array, cycles: Remembered[]): Parts {
  const rest = values.slice(-Math.max(1, ...cycles.map(({ length, repeats }) => length * repeats)));
  const shapes = cycles.map((cycle) => {
    const shape = shapeOf(rest.subarray(-cycle.length * cycle.repeats), cycle);
    removeShape(rest, shape);
    return shape;
  });
  const recent = values.subarray(-LEVEL_BUCKETS);
  const shaped = new Float64Array(recent.length);
  for (const shape of shapes) removeShape(shaped, shape);
  for (let bucket = 0; bucket < shaped.length; bucket++) shaped[bucket]! *= -1;
  const span = cycles[0] ? cycles[0].length * cycles[0].repeats : 1;
  return {
    levels: levelsOf(recent, shaped, cycles[0]?.length ?? 1, span),
    shapeAt(offset) {
      let sum = 0;
      for (const shape of shapes) sum += shape[offset % shape.length]!;
      return sum;
    },
  };
}

/** No cycle, and the shortest one, two and so on of those that the history shows twice. */
function choicesOf(values: Float64Array, lengths: number[]): Remembered[][] {
  const choices: Remembered[][] = [[]];
  for (const repeats of REPEATS) {
    const [rest, cycles] = [values.slice(), [] as Remembered[]];
    for (const length of lengths.filter((each) => 2 * each <= values.length)) {
      const span = rest.subarray(-length * repeats);
      const { reach, trust } = bestShaping(span, length);
      if (trust < 0.1) continue;
      // One cycle was left out to judge it, so the mean of all deserves more.
      cycles.push({ length, reach, trust: Math.sqrt(trust), repeats });
      removeShape(rest, shapeOf(span, cycles.at(-1)!));
      choices.push([...cycles]);
    }
  }
  return choices;
}

export function decomposition({ horizon, seasons, cycles: found = [] }: ModelContext): Forecaster {
  const bands = bandOf(horizon) + 1;

  function tried(
    values: Float64Array,
    cutoffs: number[],
    cycles: Remembered[],
  ): DecompositionState & { error: number } {
    // [band][level]
    const errors = Array.from({ length: bands }, () => new Float64Array(LEVELS));
    for (const cutoff of cutoffs) {
      const { shapeAt, levels } = partsOf(values.subarray(0, cutoff), cycles);
      for (let step = 1; step <= horizon && cutoff + step <= values.length; ) {
        const [actual, shape, sums] = [values[cutoff + step - 1]!, shapeAt(step - 1), errors[bandOf(step)]!];
        const stride = Math.ceil(2 ** bandOf(step) / STEPS_PER_BAND);
        for (let level = 0; level < LEVELS && !Number.isNaN(actual); level++)
          sums[level]! +=
            stride *
            Math.abs(
              actual - levels[3 * level]! - levels[3 * level + 1]! * shape - levels[3 * level + 2]! * step,
            );
        step += stride;
      }
    }
    const weights: number[][] = [];
    for (const sums of errors)
      weights.push(sums.some((sum) => sum > 0) || !weights[0] ? weightsFor(sums) : weights.at(-1)!);
    const error = errors.reduce((sum, sums) => sum + Math.min(...sums), 0);
    return { cycles, weights, error };
  }

  function learn(history: History): Learned<DecompositionState> {
    requireHistory(history, 8);
    const { values } = history;
    const choices = choicesOf(
      values,
      [...new Set([...found, ...seasons])].sort((a, b) => a - b),
    );
    const longest = Math.max(1, ...choices.flat().map(({ length }) => length));
    const first = Math.max(values.length >> 1, values.length - 20 * Math.max(horizon, longest));
    const cutoffs = thin([...values.keys()].slice(first), CUTOFFS);
    const { cycles, weights } = choices
      .map((each) => tried(values, cutoffs, each))
      .reduce((best, other) => (other.error < best.error ? other : best));
    return { state: { cycles, weights }, networks: [] };
  }

  return defineForecaster(learn, ({ state: { cycles, weights } }, { values }) => {
    const { shapeAt, levels } = partsOf(values, cycles);
    // As departures from the first level, so that equal levels give exactly that.
    const mixed = weights.map((byLevel) =>
      [0, 1, 2].map((part) =>
        byLevel.reduce(
          (sum, weight, level) => sum + weight * (levels[3 * level + part]! - levels[part]!),
          levels[part]!,
        ),
      ),
    );
    return new Float64Array(horizon).map((_, offset) => {
      const [level, height, slope] = mixed[bandOf(offset + 1)]!;
      return level! + height! * shapeAt(offset) + slope! * (offset + 1);
    });
  });
}

function weightsFor(errors: Float64Array): number[] {
  const least = Math.min(...errors);
  const weights = [...errors].map((error) => (error === least ? 1 : (least / error) ** SHARPNESS));
  const total = weights.reduce((sum, weight) => sum + weight);
  return weights.map((weight) => weight / total);
}
