import type { Datasets, Stage, Unit } from "../runner/stage.js";
import { readRows, readSql, withDatabase } from "../tables/database.js";
import { historyStages, MACHINE_HISTORY } from "./history-stages.js";
import type { Settings } from "./settings.js";
import { queriesOf, sqlStage } from "./sql-stage.js";
import type { FleetFold, FleetSettings } from "./tasks/train-fleet.js";

const sql = (...names: string[]): string[] => names.map((name) => `machines/${name}.sql`);

/** From `machine_usage` to scores and forecasts for every machine. */
export function machineStages(settings: Settings): Stage[] {
  const { bucket_s, metrics, horizons_s, forecast, hot, idle } = settings.machines;
  const needs = ["machine_models"];
  const forecasts = [
    sqlStage({
      sql: sql("machine_forecasts"),
      needs,
      checks: { key: ["model", "metric", "machine_id", "horizon_s"], audits: ["finite_forecasts"] },
    }),
    sqlStage({
      sql: sql("machine_watchlist"),
      needs: ["machine_forecasts", "usage_batches", "machine_skipped"],
      settings: { machines: { hot, idle } },
      checks: { key: ["machine_id", "metric"], notices: "machine_watchlist" },
    }),
    ...historyStages(MACHINE_HISTORY, settings),
  ];
  return [
    sqlStage({
      sql: sql("fleet_machines", "fleet_spans", "fleet_horizons", "machine_skipped"),
      needs: ["machine_usage"],
      settings: {
        machines: { bucket_s, metrics, horizons_s, forecast },
        lpaw: { steps: settings.lpaw.steps },
      },
      checks: { refusals: "no_fleet", notices: "machine_skipped" },
    }),
    {
      name: "machine_models",
      needs: ["machine_usage", "machine_skipped"],
      isTable: false,
      plan: (inputs) => fleetUnits(inputs, settings),
    },
    ...["tsa_costs", "tsa_reconstruction", "tsa_codes", "machine_epochs", "machine_examples"].map((name) =>
      sqlStage({ sql: sql(name), needs }),
    ),
    sqlStage({
      sql: sql("machine_scores"),
      needs,
      checks: { key: ["model", "metric", "horizon_s", "machine_id"], audits: ["finite_scores"] },
    }),
    sqlStage({
      sql: ["scores/macros.sql", ...sql("machine_leaderboard")],
      needs: [...needs, "machine_scores"],
    }),
    ...(forecast ? forecasts : []),
  ];
}

async function fleetUnits({ fleet_spans, fleet_horizons }: Datasets, settings: Settings): Promise<Unit[]> {
  const views = { fleet_spans: fleet_spans!, fleet_horizons: fleet_horizons! };
  const plans = await withDatabase({ views, threads: 1 }, (db) =>
    readRows<FleetFold>(db, readSql("machines/read_plan.sql")),
  );
  const { sweep, ...tsa } = settings.tsa;
  const { cutoff_every, quantile, models } = settings.machines;
  const { seed, engine } = settings.forecast;

  const unit = (model: FleetSettings["model"], plan: FleetFold, k = tsa.k): Unit => ({
    key: `${model} ${plan.metric} ${plan.fold}${model === "tsa" ? ` k=${k}` : ""}`,
    task: "pipeline/tasks/train-fleet.js",
    queries: {
      metrics: "scores/macros.sql",
      ...queriesOf([
        "forecasts/macros.sql",
        ...sql(
          "views",
          "unit_errors",
          "unit_scores",
          "unit_forecasts",
          "unit_epochs",
          "unit_codes",
          "unit_examples",
        ),
      ]),
    },
    settings: {
      time_zone: settings.time_zone,
      ...({
        model,
        plan,
        forecast: { seed, engine },
        machines: { cutoff_every, quantile },
        tsa: { ...tsa, k },
        lpaw: settings.lpaw,
      } satisfies FleetSettings),
    },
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
