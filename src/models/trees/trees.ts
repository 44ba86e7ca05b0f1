// Boosted trees that forecast every step directly. On a series of load they start from what runs and waits at the cutoff.

import { seededRandom } from "../../random.js";
import {
  defineForecaster,
  type Forecaster,
  type Learned,
  type ModelContext,
  requireHistory,
} from "../forecaster.js";
import type { History } from "../history.js";
import { thin } from "../robust/frame.js";
import { type Boosting, type Forest, fitForest, predictForest } from "./boosting.js";
import { learnCarryOver } from "./carry-over.js";
import { inputsAt, type Layout, NEAR_STEPS } from "./inputs.js";

interface TreesState {
  layout: Layout;
  /** By band. Null without a row to learn from. */
  forests: (Forest | null)[];
}

/** What one forest learns from. */
export interface Rows {
  /** [N, F] */
  inputs: number[];
  targets: number[];
}

const MOST_CUTOFFS = 6000;
/** Steps, from 0, that share a forest. The state decides the first, the calendar the far ones, and both those between. */
const BANDS = [
  { from: 0, until: 1, rowsPerCutoff: 1, trees: 150, leaves: 24 },
  { from: 1, until: NEAR_STEPS, rowsPerCutoff: 6, trees: 120, leaves: 20 },
  { from: NEAR_STEPS, until: Infinity, rowsPerCutoff: 2, trees: 40, leaves: 8 },
];

export function boostingFor(band: number, rows: number): Boosting {
  const { trees, leaves } = BANDS[band]!;
  return { trees, leaves, learningRate: 0.06, leastRows: Math.max(20, Math.round(rows / 100)) };
}

/** The rows of each band, from the series as it stood at earlier cutoffs. */
export function trainingRows(
  history: History,
  { horizon, seasons }: Pick<ModelContext, "horizon" | "seasons">,
): { layout: Layout; rows: Rows[] } {
  const { values, backlog } = history;
  const known = [...values.keys()].filter((length) => length > 0 && !Number.isNaN(values[length - 1]));
  const lengths = thin(known, MOST_CUTOFFS);
  const [day = 6, week = 7 * day] = seasons;
  const curves = backlog ? learnCarryOver(backlog, lengths, values.length, horizon) : null;
  const layout = { day, week, horizon, curves };
  const rows = BANDS.map((): Rows => ({ inputs: [], targets: [] }));
  const random = seededRandom("steps");
  for (const length of lengths) {
    const { scale, anchor, row } = inputsAt(history.rewind(length), layout);
    for (const [band, { from, until, rowsPerCutoff }] of scale > 0 ? BANDS.entries() : []) {
      // Far steps differ less from their neighbours, so they are drawn less often.
      const draw = (): number =>
        Math.floor((from + 1) * ((Math.min(until, horizon) + 1) / (from + 1)) ** random()) - 1;
      for (const step of from < horizon ? new Set(Array.from({ length: rowsPerCutoff }, draw)) : []) {
        const actual = values[length + step] ?? Number.NaN;
        if (Number.isNaN(actual)) continue;
        rows[band]!.inputs.push(...row(step));
        rows[band]!.targets.push((actual - anchor(step)) / scale);
      }
    }
  }
  return { layout, rows };
}

export function boostedTrees(context: ModelContext): Forecaster {
  function learn(history: History): Learned<TreesState> {
    requireHistory(history, 4);
    const { layout, rows } = trainingRows(history, context);
    const forests = rows.map(({ inputs, targets }, band) =>
      targets.length > 0
        ? fitForest(Float64Array.from(inputs), Float64Array.from(targets), boostingFor(band, targets.length))
        : null,
    );
    return { state: { layout, forests }, networks: [] };
  }

  return defineForecaster(learn, ({ state: { layout, forests } }, history) => {
    if (layout.curves && !history.backlog)
      throw new Error(
        "trees needs the attempts that run and wait at the cutoff. Apply it with tracecast forecast.",
      );
    const { scale, anchor, row } = inputsAt(history, layout);
    return new Float64Array(layout.horizon).map((_, step) => {
      const forest = forests[BANDS.findIndex(({ until }) => step < until)];
      return (
        anchor(step) +
        (forest && scale > 0 ? scale * predictForest(forest, new Float64Array(row(step)))[0]! : 0)
      );
    });
  });
}
