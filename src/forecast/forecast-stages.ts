import type { Stage } from "../runner/stage.js";
import type { Datasets, Unit } from "../runner/unit.js";
import { auditUnit, sqlStage } from "../stages/sql-stage.js";
import {
  DIRECT_DAILY,
  modelsOf,
  modelUnits,
  pack,
  readTrainedSeries,
  requireEnoughHistory,
  sql,
} from "./model-units.js";
import type { ForecastSettings } from "./settings.js";
import { AUTO_MEMBERS } from "./weights.js";

export const SOUND_FORECASTS = [sql.audit("checks/finite_forecasts"), sql.audit("checks/ordered_quantiles")];

/** From series to trained models, `auto`'s weights, and forecasts with quantiles. Those of jobs have two classes. */
export function forecastStages(settings: ForecastSettings, hasClasses: boolean): Stage[] {
  const { forecast, backtest, comparison } = settings;
  const horizon = Math.max(forecast.horizon, DIRECT_DAILY.horizon, comparison ? backtest.buckets : 0);
  return [
    sqlStage({
      queries: [sql.macros("series/macros"), sql.table("series/timeline"), sql.table("series/series_index")],
      needs: ["series"],
      variables: { horizon },
      key: ["unique_id"],
      checks: [sql.notice("checks/series_index")],
    }),
    sqlStage({
      name: "folds",
      queries: [sql.table("series/folds"), sql.table("series/actuals")],
      needs: ["series", "series_index"],
      isInternal: true,
    }),
    {
      name: "models",
      needs: ["series", "series_index", "folds"],
      isTable: true,
      async plan(inputs) {
        const series = await readTrainedSeries(inputs);
        requireEnoughHistory(series, settings, hasClasses);
        return modelsOf(settings, hasClasses).flatMap((model) => modelUnits(model, series, settings));
      },
      audit: auditUnit("models", { key: ["unique_id", "model", "fold"] }),
    },
    sqlStage({
      queries: [sql.table("model_forecasts")],
      needs: ["models", "series_index"],
      isInternal: true,
    }),
    {
      name: "weights",
      needs: ["model_forecasts", "series_index", "folds"],
      isTable: true,
      plan: weightUnits,
      audit: auditUnit("weights", {
        key: ["unique_id", "fold", "step", "model"],
        checks: [sql.audit("checks/weights_add_up")],
      }),
    },
    sqlStage({
      queries: [sql.table("point_forecasts")],
      needs: ["model_forecasts", "weights", "series_index"],
      isInternal: true,
    }),
    sqlStage({
      queries: [sql.macros("macros"), sql.table("error_quantiles")],
      needs: ["point_forecasts", "folds"],
    }),
    sqlStage({
      queries: [sql.macros("macros"), sql.table("quantile_forecasts"), sql.table("forecasts")],
      needs: ["point_forecasts", "error_quantiles", "folds"],
      key: ["unique_id", "model", "step"],
      checks: SOUND_FORECASTS,
    }),
    sqlStage({
      queries: [sql.table("skipped")],
      needs: ["series", "series_index", "folds", "models", "forecasts"],
      checks: [
        sql.refusal("checks/no_forecasts"),
        sql.notice("checks/skipped"),
        sql.warning("checks/paper_model"),
      ],
    }),
  ];
}

async function weightUnits(inputs: Datasets): Promise<Unit[]> {
  const totals = (await readTrainedSeries(inputs)).filter(
    (series) => series.is_usable && series.part_of === null,
  );
  return pack(totals.map((series) => series.unique_id)).map((unique_ids) => ({
    key: unique_ids[0]!,
    task: "forecast/weigh.js",
    queries: [sql.read("read_members"), sql.read("read_validation"), sql.table("weights")],
    settings: { unique_ids, members: [...AUTO_MEMBERS] },
    needsThread: true,
  }));
}
