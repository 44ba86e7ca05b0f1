import { join } from "node:path";
import { digestOf, fileNameFor } from "../digest.js";
import { modelsWhere } from "../models/catalogue.js";
import type { Stage } from "../runner/stage.js";
import type { Datasets, Unit } from "../runner/unit.js";
import { TRANSFORM } from "../stages/sql-stage.js";
import { queryRows } from "../tables/database.js";
import {
  horizonOf,
  readTrainedSeries,
  requireEnoughHistory,
  SERIES_READS,
  type SeriesKinds,
  seriesFor,
  sql,
} from "./model-units.js";
import { cycleSettings } from "./series-cycles.js";
import type { ForecastSettings } from "./settings.js";
import type { PanelSettings } from "./train-pooled.js";

export const TRAIN_POOLED = "train_pooled";
const QUERIES = [...SERIES_READS, sql.table("pooled/pooled_fits")];

type Panel = Pick<PanelSettings, "grain" | "cutoff" | "unique_ids" | "lengths"> & { fold: string };

/** Fits each global model to the series of each grain, once for each fold that they share. */
export function pooledStage(settings: ForecastSettings, kinds: SeriesKinds): Stage {
  async function plan(inputs: Datasets): Promise<Unit[]> {
    const all = await readTrainedSeries(inputs);
    requireEnoughHistory(all, settings, kinds);
    const digests = new Map(all.map(({ unique_id, digest }) => [unique_id, digest]));
    const units: Unit[] = [];
    for (const model of modelsWhere(({ isGlobal }) => isGlobal)) {
      const { series, series_index, timeline, folds } = inputs;
      const panels = await queryRows<Panel>("forecast/pooled/read_panels.sql", {
        views: { series: series!, series_index: series_index!, timeline: timeline!, folds: folds! },
        variables: {
          unique_ids: seriesFor(model, all, settings).map(({ unique_id }) => unique_id),
          least_values: settings.forecast.min_history,
        },
        threads: 1,
      });
      for (const { fold, ...panel } of panels) {
        const own: PanelSettings = {
          ...panel,
          model,
          horizon: horizonOf(panel.grain, settings),
          cycles: cycleSettings(settings.forecast, panel.unique_ids),
          hindsight: false,
          path: join("models", fileNameFor(panel.grain), `${model}.${fold}.json`),
        };
        units.push({
          key: `${model} ${panel.grain} ${fold}`,
          task: "forecast/train-pooled.js",
          queries: QUERIES,
          settings: own,
          reads: { series: digestOf(panel.unique_ids.map((id) => digests.get(id)).join()) },
          needsThread: true,
        });
      }
    }
    return units;
  }
  return {
    name: TRAIN_POOLED,
    needs: ["series", "series_index", "folds"],
    queries: QUERIES,
    isTable: false,
    plan,
    whenEmpty: () => ({
      key: "no series",
      task: TRANSFORM,
      queries: [sql.table("pooled/no_pooled_fits", "pooled_fits")],
      settings: {},
    }),
  };
}
