import { MODELS } from "../models/catalogue.js";
import type { Stage } from "../runner/stage.js";
import type { Datasets, Unit } from "../runner/unit.js";
import { sqlStage } from "../stages/sql-stage.js";
import type { Query } from "../tables/query.js";
import { METRICS, SOUND_FORECASTS } from "./forecast-stages.js";
import { modelUnits, PREDICTIONS, readTrainedSeries, SERIES_READS, sql } from "./model-units.js";
import { bySeries } from "./series-batches.js";
import type { ForecastSettings } from "./settings.js";

const table = (name: string): Query => sql.table(`scores/${name}`);
const IN_ORDER = "stages/transform-in-order.js";
const PLAIN_METRICS = [sql.macros("scores/plain_total"), sql.macros("scores/macros")];
const REPEATED: Query[] = [{ ...PREDICTIONS, kind: "temporary" }, table("repeats")];

/** The backtest and its scores, then what to provision and how that advice has fared. */
export function scoreStages(settings: ForecastSettings): Stage[] {
  const { outside } = settings.forecast;
  return [
    bySeries({
      queries: [...METRICS, sql.view("scores/tested"), table("step_crps"), table("backtests")],
      needs: ["forecasts"],
      key: ["unique_id", "model", "cutoff", "step"],
      checks: SOUND_FORECASTS,
    }),
    bySeries({
      task: IN_ORDER,
      queries: [...PLAIN_METRICS, table("scores")],
      needs: ["backtests", "actuals"],
    }),
    bySeries({
      task: IN_ORDER,
      queries: [
        ...PLAIN_METRICS,
        ...(outside ? [] : [sql.view("scores/no_outside_forecasts", "outside_forecasts")]),
        table("leaderboard"),
      ],
      needs: ["backtests", ...(outside ? ["outside_forecasts"] : [])],
      variables: { our_models: outside ? ["auto", ...Object.keys(MODELS)] : [] },
      checks: outside ? [sql.refusal("checks/outside_fit"), sql.warning("checks/outside_left_out")] : [],
    }),
    bySeries({ queries: [table("capacity_levels")], needs: ["forecasts", "actuals"], isInternal: true }),
    bySeries({
      task: IN_ORDER,
      queries: [...PLAIN_METRICS, table("capacity_scores")],
      needs: ["capacity_levels", "backtests"],
    }),
    bySeries({
      queries: [sql.macros("macros"), table("capacity")],
      needs: ["capacity_levels", "capacity_scores"],
      key: ["unique_id", "step"],
    }),
    ...(settings.comparison ? comparisonStages(settings, settings.comparison.repeats) : []),
  ];
}

/** IGRU-SD's comparison: the backtest again for several seeds, with as-of and with hindsight labels. */
function comparisonStages(settings: ForecastSettings, repeats: number): Stage[] {
  const needs = ["series", "series_index", "folds"];
  return [
    {
      name: "repeats",
      needs,
      queries: [...SERIES_READS, ...REPEATED],
      isTable: false,
      plan: (inputs) => repeatUnits(inputs, settings, repeats),
    },
    sqlStage({ queries: [...METRICS, table("comparison")], needs: ["repeats", "series_index", "actuals"] }),
  ];
}

async function repeatUnits(inputs: Datasets, settings: ForecastSettings, repeats: number): Promise<Unit[]> {
  const series = (await readTrainedSeries(inputs)).filter(
    ({ is_usable, is_requested }) => is_usable && is_requested,
  );
  // Every model forecasts the whole backtest span from its start, and all networks in the paper's way.
  const forecast = { ...settings.forecast, horizon: settings.backtest.buckets };
  const fedBack = <Own>(own: Own): Own & { feedback: true } => ({ ...own, feedback: true });
  const { straggler = {}, non_straggler = {}, ...shared } = settings.network;
  const network = {
    ...fedBack(shared),
    straggler: fedBack(straggler),
    non_straggler: fedBack(non_straggler),
  };
  const wholeSpan = { ...settings, forecast, network };
  const compared = new Set([
    "igru_sd",
    "gru",
    "naive",
    "seasonal_naive",
    ...settings.forecast.models,
  ] as const);
  return [...compared].flatMap((model) => {
    if (model === "auto" || MODELS[model]!.isGlobal) return [];
    const isSplit = Boolean(MODELS[model]!.isSplit) && series.some(({ part_of }) => part_of !== null);
    const chosen = series.filter(({ part_of }) => isSplit === (part_of !== null));
    return modelUnits([model], chosen, wholeSpan, REPEATED).flatMap((unit) =>
      (isSplit ? [false, true] : [false]).map((hindsight) => ({
        ...unit,
        key: `${unit.key}${hindsight ? " hindsight" : ""}`,
        settings: {
          ...unit.settings,
          folds: ["backtest"],
          repeats: MODELS[model]!.isSeeded ? repeats : 1,
          is_split: isSplit,
          hindsight,
        },
      })),
    );
  });
}
