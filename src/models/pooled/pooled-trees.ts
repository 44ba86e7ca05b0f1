// One forest for all series of a grain. It corrects a plain rule: the usual value at that place in the cycle, moved
// towards the latest values.

import { seededRandom } from "../../random.js";
import { defineForecaster, type GlobalModel, type Learned } from "../forecaster.js";
import { squash, unsquash } from "../robust/outlook.js";
import { type Forest, fitForest, predictForest } from "../trees/boosting.js";
import { INPUTS, inputsAt } from "./inputs.js";

const MOST_CUTOFFS = 8000;
const ROWS_PER_CUTOFF = 6;
/** This share of the cutoffs sees only its last few cycles, as a new series has. */
const YOUNG_SHARE = 0.25;
const BOOSTING = { trees: 44, leaves: 28, learningRate: 0.2 };

export const pooledTrees: GlobalModel = defineForecaster(
  (panel, horizon): Learned<Forest | null> => {
    const [inputs, targets] = [[] as number[], [] as number[]];
    const row = new Float64Array(INPUTS);
    const random = seededRandom("pooled");
    const buckets = panel.reduce((sum, { history }) => sum + history.values.length, 0);
    const share = MOST_CUTOFFS / buckets;
    for (const { history, seasons } of panel) {
      const { values } = history;
      for (let length = 4; length < values.length; length++) {
        if (random() >= share || Number.isNaN(values[length - 1])) continue;
        const age = random() < YOUNG_SHARE ? 4 + Math.ceil(7 * (seasons[0] ?? 24) * random() ** 2) : length;
        const at = inputsAt(history.rewind(length).values.subarray(-age), seasons);
        for (let draw = 0; draw < ROWS_PER_CUTOFF && at.spread > 0; draw++) {
          // Far steps differ less from their neighbours, so they are drawn less often.
          const step = Math.floor(horizon * random() ** 1.5);
          const actual = values[length + step] ?? Number.NaN;
          if (Number.isNaN(actual)) continue;
          targets.push(squash(actual, at) - at.fill(step, row, 0));
          for (const input of row) inputs.push(input);
        }
      }
    }
    if (targets.length === 0) return { state: null, networks: [] };
    const leastRows = Math.max(60, Math.round(targets.length / 400));
    const state = fitForest(Float64Array.from(inputs), Float64Array.from(targets), {
      ...BOOSTING,
      leastRows,
    });
    return { state, networks: [] };
  },

  ({ state: forest }, history, { horizon, seasons }) => {
    const at = inputsAt(history.values, seasons);
    const forecast = new Float64Array(horizon).fill(at.level);
    if (at.spread === 0) return forecast;
    const inputs = new Float64Array(horizon * INPUTS);
    for (let step = 0; step < horizon; step++) forecast[step] = at.fill(step, inputs, step * INPUTS);
    const changes = forest && predictForest(forest, inputs, horizon);
    const scale = { level: at.level, spread: at.spread, bounds: [-Infinity, Infinity] as [number, number] };
    for (let step = 0; step < horizon; step++)
      forecast[step] = unsquash(forecast[step]! + (changes?.[step] ?? 0), scale);
    return forecast;
  },
);
