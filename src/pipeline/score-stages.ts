import { SEEDED_MODELS, SPLIT_MODELS } from "../models/model-names.js";
import type { Datasets, Stage, Unit } from "../runner/stage.js";
import { modelUnits, readTrainedSeries } from "./model-units.js";
import type { Settings } from "./settings.js";
import { queriesOf, sqlStage } from "./sql-stage.js";

const METRICS = "scores/macros.sql";

/** The backtest and its scores. */
export function backtestStages({ backtest }: Settings): Stage[] {
  return [
    sqlStage({
      sql: ["scores/backtests.sql"],
      needs: ["forecasts", "folds"],
      settings: { backtest: { whole_horizons: backtest.whole_horizons } },
      checks: {
        key: ["unique_id", "model", "cutoff", "step"],
        audits: ["finite_forecasts", "ordered_quantiles"],
      },
    }),
    sqlStage({ sql: [METRICS, "scores/scores.sql"], needs: ["backtests", "folds", "series_index"] }),
    sqlStage({ sql: [METRICS, "scores/leaderboard.sql"], needs: ["backtests"] }),
  ];
}

/** What to provision, and how that advice has fared. */
export function capacityStages({ capacity: { rule_days, rule_margin } }: Settings): Stage[] {
  return [
    sqlStage({
      sql: ["scores/capacity_levels.sql"],
      needs: ["forecasts", "folds", "series_index"],
      settings: { capacity: { rule_days, rule_margin } },
      isInternal: true,
    }),
    sqlStage({ sql: [METRICS, "scores/capacity_scores.sql"], needs: ["capacity_levels", "backtests"] }),
    sqlStage({
      sql: ["scores/capacity.sql"],
      needs: ["capacity_levels", "capacity_scores"],
      checks: { key: ["unique_id", "step"] },
    }),
  ];
}

/** IGRU-SD's comparison: the backtest again for several seeds, with as-of and with hindsight labels. */
export function comparisonStages(settings: Settings): Stage[] {
  if (!settings.comparison) return [];
  const { repeats } = settings.comparison;
  const needs = ["series", "series_index", "folds"];
  return [
    { name: "repeats", needs, isTable: false, plan: (inputs) => repeatUnits(inputs, settings, repeats) },
    sqlStage({ sql: [METRICS, "scores/comparison.sql"], needs: ["repeats", "series_index", "folds"] }),
  ];
}

async function repeatUnits(inputs: Datasets, settings: Settings, repeats: number): Promise<Unit[]> {
  const series = await readTrainedSeries(inputs);
  // Every model forecasts the whole backtest span from its start.
  const wholeSpan = { ...settings, forecast: { ...settings.forecast, horizon: settings.backtest.buckets } };
  const compared = new Set([
    "igru_sd",
    "gru",
    "naive",
    "seasonal_naive",
    ...settings.forecast.models,
  ] as const);
  return [...compared].flatMap((model) => {
    if (model === "auto") return [];
    const isSplit = SPLIT_MODELS.includes(model) && series.some(({ part_of }) => part_of !== null);
    return modelUnits(model, series, wholeSpan).flatMap((unit) => {
      const { models: _, ...queries } = unit.queries;
      return (isSplit ? [false, true] : [false]).map((hindsight) => ({
        ...unit,
        key: `${unit.key}${hindsight ? " hindsight" : ""}`,
        queries: { ...queries, ...queriesOf(["scores/repeats.sql"]) },
        settings: {
          ...unit.settings,
          folds: ["backtest"],
          repeats: SEEDED_MODELS.includes(model) ? repeats : 1,
          is_split: isSplit,
          hindsight,
        },
      }));
    });
  });
}
