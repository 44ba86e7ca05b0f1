import { MODELS, membersOf, modelsWhere } from "../models/catalogue.js";
import type { Stage } from "../runner/stage.js";
import { BATCH_MACROS } from "../stages/batched-stage.js";
import { sqlStage } from "../stages/sql-stage.js";
import { eventInputs, eventStage, hasEvents } from "./event-stages.js";
import { DIRECT_DAILY, type SeriesKinds, sql } from "./model-units.js";
import { BATCH_SERIES, bySeries } from "./series-batches.js";
import { type ForecastSettings, regressorsOf } from "./settings.js";
import { TRAIN_STAGES, trainStages } from "./train-stages.js";

export const METRICS = [sql.macros("scores/sorted_total"), sql.macros("scores/macros")];
export const SOUND_FORECASTS = [sql.audit("checks/finite_forecasts"), sql.audit("checks/ordered_quantiles")];
const MACROS = sql.macros("macros");

/** From series to trained models, `auto`'s weights, and forecasts with quantiles. */
export function forecastStages(settings: ForecastSettings, kinds: SeriesKinds): Stage[] {
  const { forecast, backtest, comparison, capacity } = settings;
  const horizon = Math.max(forecast.horizon, DIRECT_DAILY.horizon, comparison ? backtest.buckets : 0);
  const trainings = trainStages(settings, kinds);
  const events = eventInputs(settings);
  const hasRegressors = regressorsOf(settings).length > 0;
  // With less effort, the members stay out of the tables, and the naive forecasts go without quantiles.
  const calibrated = ["auto", ...(forecast.effort === "full" ? Object.keys(MODELS) : forecast.models)];
  const members = (["series", "fast", "requests", "load"] as const).flatMap((ensemble) =>
    membersOf(ensemble).map((model) => `${ensemble} ${model}`),
  );
  return [
    sqlStage({
      name: "series_index",
      queries: [
        sql.macros("series/macros"),
        sql.table("series/timeline"),
        sql.table("series/series_index"),
        sql.table("series/summed_hours"),
      ],
      needs: ["series"],
      variables: { horizon },
      key: ["unique_id"],
      checks: [sql.refusal("checks/shared_ids"), sql.notice("checks/series_index")],
    }),
    ...(hasEvents(settings) ? [eventStage(settings)] : []),
    sqlStage({
      name: "folds",
      queries: [
        BATCH_MACROS,
        ...events.queries,
        ...(hasRegressors ? [] : [sql.view("series/no_regressors", "regressors")]),
        sql.table("events/event_buckets"),
        ...["lacking_regressors", "folds", "series_digests", "series_batches"].map((name) =>
          sql.table(`series/${name}`),
        ),
      ],
      needs: ["series", "series_index", ...events.needs],
      variables: { horizon: forecast.horizon, regressors: regressorsOf(settings) },
      checks: [
        ...(hasEvents(settings) ? [sql.warning("checks/unused_events")] : []),
        ...(hasRegressors
          ? [sql.refusal("checks/no_regressors_ahead"), sql.warning("checks/lacking_regressors")]
          : []),
        sql.notice("checks/many_series"),
      ],
      isInternal: true,
    }),
    bySeries({
      name: "actuals",
      queries: [
        BATCH_SERIES,
        ...["actuals", "known_values", "series_sizes"].map((name) => sql.table(`series/${name}`)),
      ],
      needs: [],
      isInternal: true,
    }),
    ...trainings,
    bySeries({
      queries: [BATCH_SERIES, sql.table("model_forecasts")],
      needs: trainings.map(({ name }) => name).filter((name) => TRAIN_STAGES.includes(name)),
      variables: { split_models: modelsWhere(({ isSplit }) => isSplit) },
      isInternal: true,
    }),
    bySeries({
      task: "forecast/weigh.js",
      needsThread: true,
      queries: [
        ...["members", "past", "actuals"].map((name) => sql.read(`weights/read_${name}`)),
        sql.table("weights/past_auto"),
        sql.table("weights/weights"),
      ],
      needs: ["model_forecasts", "actuals"],
      variables: { members },
      key: ["unique_id", "fold", "step", "model"],
      checks: [sql.audit("checks/weights_add_up")],
    }),
    bySeries({
      name: "point_forecasts",
      memoryShare: 0.4,
      queries: [MACROS, BATCH_SERIES, sql.table("point_forecasts"), sql.table("quantiles/past_errors")],
      needs: ["model_forecasts", "weights", "actuals"],
      variables: { calibrated, yardsticks: modelsWhere(({ isYardstick }) => isYardstick) },
      isInternal: true,
    }),
    sqlStage({
      queries: [MACROS, sql.table("quantiles/error_pool")],
      needs: ["point_forecasts", "actuals", "series_index", "folds"],
      isInternal: true,
    }),
    bySeries({
      task: "forecast/calibrate.js",
      needsThread: true,
      queries: [
        MACROS,
        ...["calibrations", "errors"].map((name) => sql.read(`quantiles/read_${name}`)),
        sql.table("quantiles/cutoff_quantiles"),
        sql.table("quantiles/error_quantiles"),
      ],
      needs: ["point_forecasts", "error_pool", "actuals"],
      variables: {
        median_models: ["auto", ...modelsWhere(({ aimsAtMedian }) => aimsAtMedian)],
        quantiles: forecast.quantiles,
        capacity: { quantile: capacity.quantile },
      },
    }),
    bySeries({
      memoryShare: 0.4,
      queries: [...METRICS, MACROS, sql.table("quantiles/quantile_forecasts"), sql.table("forecasts")],
      needs: ["point_forecasts", "error_quantiles", "actuals"],
      key: ["unique_id", "model", "step"],
      checks: SOUND_FORECASTS,
    }),
    bySeries({
      task: "forecast/long-term.js",
      needsThread: true,
      queries: [
        ...METRICS,
        sql.macros("long-term/macros"),
        ...events.queries,
        BATCH_SERIES,
        sql.temporary("long-term/daily_means"),
        sql.temporary("long-term/local_days"),
        sql.read("long-term/read_days"),
        sql.table("long-term/long_paths"),
        sql.view("long-term/long_periods"),
        ...["long_term_backtests", "long_term"].map((name) => sql.table(`long-term/${name}`)),
      ],
      needs: events.needs,
      variables: { days_ahead: forecast.days_ahead },
      key: ["unique_id", "period", "ds"],
    }),
    sqlStage({
      queries: [sql.table("skipped")],
      needs: ["series", "series_index", "folds", "models", "forecasts"],
      variables: { calibrated },
      checks: [
        ...(kinds.hasClasses || kinds.hasOwnSeries ? [sql.refusal("checks/no_forecasts")] : []),
        sql.notice("checks/skipped"),
        sql.warning("checks/paper_model"),
      ],
    }),
  ];
}
