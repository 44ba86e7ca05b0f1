import { AUTO_MEMBERS } from "../backtest/weights.js";
import type { Datasets, Stage, Unit } from "../runner/stage.js";
import {
  DIRECT_DAILY,
  modelsOf,
  modelUnits,
  pack,
  readTrainedSeries,
  requireEnoughHistory,
} from "./model-units.js";
import type { Settings } from "./settings.js";
import { auditUnit, queriesOf, sqlStage } from "./sql-stage.js";

/** From series to trained models, `auto`'s weights, and forecasts with quantiles. */
export function forecastStages(settings: Settings): Stage[] {
  const { time_zone, forecast, backtest, capacity, comparison } = settings;
  const horizon = Math.max(forecast.horizon, DIRECT_DAILY.horizon, comparison ? backtest.buckets : 0);
  const { min_history } = forecast;
  return [
    sqlStage({
      sql: ["series/macros.sql", "series/timeline.sql", "series/series_index.sql"],
      needs: ["series"],
      settings: { time_zone, horizon, forecast: { weekly: forecast.weekly } },
      checks: { key: ["unique_id"], notices: "series_index" },
    }),
    sqlStage({
      name: "folds",
      sql: ["series/folds.sql", "series/actuals.sql"],
      needs: ["series", "series_index"],
      settings: { forecast: { min_history }, backtest: { buckets: backtest.buckets } },
      isInternal: true,
    }),
    {
      name: "models",
      needs: ["series", "series_index", "folds"],
      isTable: true,
      async plan(inputs) {
        const series = await readTrainedSeries(inputs);
        requireEnoughHistory(series, settings);
        return modelsOf(settings).flatMap((model) => modelUnits(model, series, settings));
      },
      audit: auditUnit("models", { key: ["unique_id", "model", "fold"] }),
    },
    sqlStage({ sql: ["forecasts/model_forecasts.sql"], needs: ["models", "series_index"], isInternal: true }),
    {
      name: "weights",
      needs: ["model_forecasts", "series_index", "folds"],
      isTable: true,
      plan: weightUnits,
      audit: auditUnit("weights", {
        key: ["unique_id", "fold", "step", "model"],
        audits: ["weights_add_up"],
      }),
    },
    sqlStage({
      sql: ["forecasts/point_forecasts.sql"],
      needs: ["model_forecasts", "weights", "series_index"],
      settings: { time_zone },
      isInternal: true,
    }),
    sqlStage({
      sql: ["forecasts/macros.sql", "forecasts/error_quantiles.sql"],
      needs: ["point_forecasts", "folds"],
      settings: { capacity: { quantile: capacity.quantile } },
    }),
    sqlStage({
      sql: ["forecasts/macros.sql", "forecasts/quantile_forecasts.sql", "forecasts/forecasts.sql"],
      needs: ["point_forecasts", "error_quantiles", "folds"],
      checks: { key: ["unique_id", "model", "step"], audits: ["finite_forecasts", "ordered_quantiles"] },
    }),
    sqlStage({
      sql: ["forecasts/skipped.sql"],
      needs: ["series", "series_index", "folds", "models", "forecasts"],
      settings: { forecast: { min_history } },
      checks: { notices: "skipped", refusals: "no_forecasts" },
    }),
  ];
}

async function weightUnits(inputs: Datasets): Promise<Unit[]> {
  const totals = (await readTrainedSeries(inputs)).filter(
    (series) => series.is_usable && series.part_of === null,
  );
  return pack(totals.map((series) => series.unique_id)).map((unique_ids) => ({
    key: unique_ids[0]!,
    task: "pipeline/tasks/weigh.js",
    queries: queriesOf([
      "forecasts/read_members.sql",
      "forecasts/read_validation.sql",
      "forecasts/weights.sql",
    ]),
    settings: { unique_ids, members: [...AUTO_MEMBERS] },
    needsThread: true,
  }));
}
