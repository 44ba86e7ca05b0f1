// One forest for all series of a grain. It corrects a plain rule: the usual value at that place in the cycle, moved
// towards the latest values.

import { seededRandom } from "../../random.js";
import type { GlobalModel } from "../forecaster.js";
import { squash, unsquash } from "../robust/outlook.js";
import { type Forest, fitForest, predictForest } from "../trees/boosting.js";
import { INPUTS, inputsAt } from "./inputs.js";

const MOST_CUTOFFS = 12_000;
const ROWS_PER_CUTOFF = 6;
const BOOSTING = { trees: 60, leaves: 32, learningRate: 0.15 };

export const pooledTrees: GlobalModel<Forest | null> = {
  learn(panel, horizon) {
    const [inputs, targets] = [[] as number[], [] as number[]];
    const row = new Float64Array(INPUTS);
    const random = seededRandom("pooled");
    const buckets = panel.reduce((sum, { history }) => sum + history.values.length, 0);
    // Neighbouring cutoffs of a series say much the same.
    const share = Math.min(0.5, MOST_CUTOFFS / buckets);
    for (const { history, seasons } of panel) {
      const { values } = history;
      for (let length = 4; length < values.length; length++) {
        if (random() >= share || Number.isNaN(values[length - 1])) continue;
        const at = inputsAt(history.rewind(length), seasons);
        for (let draw = 0; draw < ROWS_PER_CUTOFF && at.spread > 0; draw++) {
          // Far steps differ less from their neighbours, so they are drawn less often.
          const step = Math.floor(horizon * random() ** 1.5);
          const actual = values[length + step] ?? Number.NaN;
          if (Number.isNaN(actual)) continue;
          targets.push(squash(actual, at) - at.fill(step, row));
          for (const input of row) inputs.push(input);
        }
      }
    }
    if (targets.length === 0) return null;
    const leastRows = Math.max(60, Math.round(targets.length / 400));
    return fitForest(Float64Array.from(inputs), Float64Array.from(targets), { ...BOOSTING, leastRows });
  },

  predict(forest, history, { horizon, seasons }) {
    const at = inputsAt(history, seasons);
    const row = new Float64Array(INPUTS);
    const bounds: [number, number] = [-Infinity, Infinity];
    return new Float64Array(horizon).map((_, step) => {
      if (at.spread === 0) return at.level;
      const anchor = at.fill(step, row);
      return unsquash(anchor + (forest ? predictForest(forest, row) : 0), { ...at, bounds });
    });
  },
};
