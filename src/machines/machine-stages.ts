import { METRICS } from "../forecast/forecast-stages.js";
import type { ForecastHistory } from "../forecast/history-stages.js";
import type { ForecastSettings } from "../forecast/settings.js";
import type { Stage } from "../runner/stage.js";
import { sqlStage } from "../stages/sql-stage.js";
import { queriesIn } from "../tables/query.js";
import { applyingStage } from "./applying-stage.js";
import { DAY_STAGES, peakStages } from "./peak-stages.js";
import type { MachineSettings } from "./settings.js";
import { trainingStage } from "./training-stage.js";

const sql = queriesIn("machines");
const training = queriesIn("machines/training");
const CURVES = ["tsa_costs", "tsa_reconstruction", "tsa_codes", "machine_epochs", "machine_examples"];
/** The stages that there are only where the models are trained. */
export const NEED_FLEET_TRAINING = [...CURVES, "machine_skipped", "machine_scores", "machine_leaderboard"];

export const MACHINE_HISTORY: ForecastHistory = {
  folder: "machines/history",
  forecasts: { name: "kept_machine_forecasts", needs: ["machine_forecasts"] },
  actuals: { name: "kept_machine_actuals", needs: ["kept_machine_forecasts", "machine_usage"] },
  table: "machine_forecast_history",
  key: ["input_end", "model", "metric", "machine_id", "horizon_s"],
  scores: "machine_history_scores",
};

/** From `machine_usage` to peaks, sizes, scores and forecasts for every machine. */
export function machineStages(settings: MachineSettings & ForecastSettings): Stage[] {
  const needs = ["machine_models"];
  const { forecast } = settings.machines;
  return [
    sqlStage({
      name: "fleet_spans",
      queries: ["fleet_machines", "fleet_spans", "fleet_batches"].map((name) => sql.table(name)),
      needs: ["machine_usage"],
      checks: [sql.refusal("checks/no_fleet")],
      isInternal: true,
    }),
    ...DAY_STAGES,
    ...(forecast ? peakStages(settings) : []),
    sqlStage({
      queries: [sql.table("fleet_horizons"), sql.table("machine_skipped")],
      needs: ["fleet_spans"],
      checks: [sql.refusal("checks/no_horizon"), sql.notice("checks/machine_skipped")],
    }),
    trainingStage(settings),
    ...CURVES.map((name) => sqlStage({ queries: [training.table(name)], needs })),
    sqlStage({
      queries: [training.table("machine_scores")],
      needs,
      key: ["model", "metric", "horizon_s", "machine_id"],
      checks: [sql.audit("checks/finite_scores")],
    }),
    sqlStage({
      queries: [...METRICS, training.table("machine_leaderboard")],
      needs: [...needs, "machine_scores"],
    }),
    ...(forecast ? [applyingStage(settings)] : []),
  ];
}
