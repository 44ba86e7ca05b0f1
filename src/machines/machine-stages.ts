import { METRICS } from "../forecast/forecast-stages.js";
import type { ForecastHistory } from "../forecast/history-stages.js";
import type { ForecastSettings } from "../forecast/settings.js";
import type { Stage } from "../runner/stage.js";
import type { Datasets, Unit } from "../runner/unit.js";
import { sqlStage } from "../stages/sql-stage.js";
import { queryRows } from "../tables/database.js";
import { type Query, queriesIn } from "../tables/query.js";
import type { MachineSettings } from "./settings.js";
import type { FleetFold, FleetSettings } from "./train-fleet.js";

type AllSettings = MachineSettings & ForecastSettings;

const sql = queriesIn("machines");
const tables = (...names: string[]): Query[] => names.map((name) => sql.table(name));
const UNIT_QUERIES = [
  sql.macros("views"),
  ...METRICS,
  queriesIn("forecast").macros("macros"),
  ...tables("unit_errors", "unit_scores", "unit_forecasts", "unit_epochs", "unit_codes", "unit_examples"),
];

export const MACHINE_HISTORY: ForecastHistory = {
  folder: "machines/history",
  forecasts: { name: "kept_machine_forecasts", needs: ["machine_forecasts"] },
  actuals: { name: "kept_machine_actuals", needs: ["kept_machine_forecasts", "machine_usage"] },
  table: "machine_forecast_history",
  key: ["input_end", "model", "metric", "machine_id", "horizon_s"],
  scores: "machine_history_scores",
};

/** From `machine_usage` to scores and forecasts for every machine. */
export function machineStages(settings: AllSettings): Stage[] {
  const needs = ["machine_models"];
  const forecasts = [
    sqlStage({
      queries: tables("machine_forecasts"),
      needs,
      key: ["model", "metric", "machine_id", "horizon_s"],
      checks: [queriesIn("forecast").audit("checks/finite_forecasts")],
    }),
    sqlStage({
      queries: tables("machine_watchlist"),
      needs: ["machine_forecasts", "usage_batches", "misfits", "machine_skipped"],
      key: ["machine_id", "metric"],
    }),
  ];
  return [
    sqlStage({
      queries: tables("fleet_machines", "fleet_spans", "fleet_horizons", "machine_skipped"),
      needs: ["machine_usage"],
      checks: [sql.refusal("checks/no_fleet"), sql.notice("checks/machine_skipped")],
    }),
    {
      name: "machine_models",
      needs: ["machine_usage", "machine_skipped"],
      queries: UNIT_QUERIES,
      isTable: false,
      plan: (inputs) => fleetUnits(inputs, settings),
    },
    ...tables("tsa_costs", "tsa_reconstruction", "tsa_codes", "machine_epochs", "machine_examples").map(
      (query) => sqlStage({ queries: [query], needs }),
    ),
    sqlStage({
      queries: tables("machine_scores"),
      needs,
      key: ["model", "metric", "horizon_s", "machine_id"],
      checks: [sql.audit("checks/finite_scores")],
    }),
    sqlStage({
      queries: [...METRICS, sql.table("machine_leaderboard")],
      needs: [...needs, "machine_scores"],
    }),
    ...(settings.machines.forecast ? forecasts : []),
  ];
}

async function fleetUnits({ fleet_spans, fleet_horizons }: Datasets, settings: AllSettings): Promise<Unit[]> {
  const views = { fleet_spans: fleet_spans!, fleet_horizons: fleet_horizons! };
  const plans = await queryRows<FleetFold>("machines/read_plan.sql", { views, threads: 1 });
  const { sweep, ...tsa } = settings.tsa;
  const { cutoff_every, quantile, models } = settings.machines;
  const { seed, engine } = settings.forecast;

  const unit = (model: FleetSettings["model"], plan: FleetFold, k = tsa.k): Unit => ({
    key: `${model} ${plan.metric} ${plan.fold}${model === "tsa" ? ` k=${k}` : ""}`,
    task: "machines/train-fleet.js",
    queries: UNIT_QUERIES,
    settings: {
      model,
      plan,
      forecast: { seed, engine },
      machines: { cutoff_every, quantile },
      tsa: { ...tsa, k },
      lpaw: settings.lpaw,
    } satisfies FleetSettings,
    needsThread: true,
    isLong: model !== "naive",
  });
  const tested = plans.filter((plan) => plan.fold === "test");
  // The longest units come first, so that the short ones fill the end.
  return [
    ...plans.map((plan) => unit("lpaw", plan)),
    ...[...new Set(models)].flatMap((model) => tested.map((plan) => unit(model, plan))),
    ...[...new Set(sweep)]
      .filter((k) => k !== tsa.k)
      .flatMap((k) => tested.map((plan) => unit("tsa", plan, k))),
    ...plans.map((plan) => unit("naive", plan)),
  ];
}
