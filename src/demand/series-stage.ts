import { sizesOf } from "../forecast/installed.js";
import type { ForecastSettings } from "../forecast/settings.js";
import type { Stage } from "../runner/stage.js";
import { sqlStage } from "../stages/sql-stage.js";
import { queriesIn } from "../tables/query.js";
import { LOAD_MACROS } from "./load-stages.js";
import type { DemandSettings } from "./settings.js";

const sql = queriesIn("demand");

const LOAD_QUERIES = [
  LOAD_MACROS,
  sql.temporary("series/forecast_groups"),
  sql.view("series/load_series"),
  sql.view("series/both_series", "made_series"),
  sql.table("series/series_cohorts"),
];

/** The series of requests and of load that the models learn from. */
export function seriesStage({ forecast, capacity, load }: ForecastSettings & DemandSettings): Stage {
  const hasNodes = sizesOf(capacity.installed).some(({ resource }) => resource === "nodes");
  return sqlStage({
    queries: [
      ...["series_buckets", "grains", "unusable_series"].map((name) => sql.table(`series/${name}`)),
      sql.view("series/request_series"),
      ...(load.forecast ? LOAD_QUERIES : [sql.view("series/requests_alone", "made_series")]),
      sql.table("series/series"),
    ],
    // The request table is named so that its audit vouches for the ledger before any model reads it.
    needs: [
      "request_ledger",
      "buckets",
      `requests_${forecast.grain}`,
      ...(load.forecast ? ["load_batches", "load_changes", "load_hourly"] : []),
    ],
    // Jobs share nodes, so those are forecast only for someone who plans by them, or has nothing else.
    variables: { sized_resources: hasNodes ? ["nodes"] : [] },
    key: ["unique_id", "ds", "as_of"],
    checks: [sql.audit("checks/parts_add_up"), sql.notice("checks/unrequested")],
  });
}
