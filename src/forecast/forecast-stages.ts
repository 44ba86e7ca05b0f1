import { groupsOf } from "../group-by.js";
import { MEDIAN_MODELS, SPLIT_MODELS } from "../models/model-names.js";
import type { Stage } from "../runner/stage.js";
import type { Datasets, Unit } from "../runner/unit.js";
import { BATCH_MACROS } from "../stages/batched-stage.js";
import { auditUnit, sqlStage } from "../stages/sql-stage.js";
import { DIRECT_DAILY, pack, readTrainedSeries, sql } from "./model-units.js";
import type { ForecastSettings } from "./settings.js";
import { TRAIN_STAGES, trainStages } from "./train-stages.js";
import { membersOf } from "./weights.js";

export const METRICS = sql.macros("scores/macros");
export const SOUND_FORECASTS = [sql.audit("checks/finite_forecasts"), sql.audit("checks/ordered_quantiles")];
const WEIGHING = [sql.read("read_members"), sql.read("read_validation"), sql.table("weights")];

/** From series to trained models, `auto`'s weights, and forecasts with quantiles. Those of jobs have two classes. */
export function forecastStages(settings: ForecastSettings, hasClasses: boolean): Stage[] {
  const { forecast, backtest, comparison } = settings;
  const horizon = Math.max(forecast.horizon, DIRECT_DAILY.horizon, comparison ? backtest.buckets : 0);
  const trainings = trainStages(settings, hasClasses);
  return [
    sqlStage({
      queries: [sql.macros("series/macros"), sql.table("series/timeline"), sql.table("series/series_index")],
      needs: ["series"],
      variables: { horizon },
      key: ["unique_id"],
      checks: [sql.refusal("checks/shared_ids"), sql.notice("checks/series_index")],
    }),
    sqlStage({
      name: "folds",
      queries: [
        BATCH_MACROS,
        ...["folds", "actuals", "series_digests"].map((name) => sql.table(`series/${name}`)),
      ],
      needs: ["series", "series_index"],
      isInternal: true,
    }),
    ...trainings,
    sqlStage({
      queries: [sql.table("model_forecasts")],
      needs: [
        ...trainings.map(({ name }) => name).filter((name) => TRAIN_STAGES.includes(name)),
        "series_index",
      ],
      variables: { split_models: SPLIT_MODELS },
      isInternal: true,
    }),
    {
      name: "weights",
      needs: ["model_forecasts", "series_index", "folds"],
      queries: WEIGHING,
      isTable: true,
      plan: weightUnits,
      audit: auditUnit("weights", {
        key: ["unique_id", "fold", "step", "model"],
        checks: [sql.audit("checks/weights_add_up")],
      }),
    },
    sqlStage({
      queries: [sql.macros("macros"), sql.table("summed_hours"), sql.table("point_forecasts")],
      needs: ["model_forecasts", "weights", "series_index"],
      isInternal: true,
    }),
    sqlStage({
      queries: [METRICS, sql.macros("macros"), sql.table("error_quantiles")],
      needs: ["point_forecasts", "folds"],
      variables: { median_models: ["auto", ...MEDIAN_MODELS] },
    }),
    sqlStage({
      queries: [METRICS, sql.macros("macros"), sql.table("quantile_forecasts"), sql.table("forecasts")],
      needs: ["point_forecasts", "error_quantiles", "folds", "series_index"],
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
  return groupsOf(totals, "is_load").flatMap(([isLoad, alike]) =>
    pack(
      alike.map((series) => series.unique_id),
      isLoad ? 4 : 1,
    ).map((unique_ids) => ({
      key: unique_ids[0]!,
      task: "forecast/weigh.js",
      queries: WEIGHING,
      settings: { unique_ids, members: membersOf(isLoad) },
      needsThread: true,
    })),
  );
}
