import { METRICS } from "../forecast/forecast-stages.js";
import { sizesOf } from "../forecast/installed.js";
import type { ForecastSettings } from "../forecast/settings.js";
import { BY_DAY, SIZED_READINGS } from "../machines/peak-stages.js";
import type { Stage } from "../runner/stage.js";
import { batchedStage } from "../stages/batched-stage.js";
import { sqlStage } from "../stages/sql-stage.js";
import { queriesIn } from "../tables/query.js";

const sql = queriesIn("demand");
const [COVERAGE, COUNTED] = [sql.macros("fleet/coverage"), sql.temporary("fleet/counted_days")];
const NEEDS = ["fleet_spans", "machine_days", "machine_sizes", "misfits"];

/** What a fleet and its groups use, and what they have. */
export function fleetStages({ capacity }: ForecastSettings): Stage[] {
  return [
    batchedStage(
      { ...BY_DAY, whole: [...NEEDS, "resizes"] },
      {
        queries: [COVERAGE, COUNTED, SIZED_READINGS, sql.temporary("buckets"), sql.table("fleet/fleet_sums")],
        needs: [...NEEDS, "machine_usage", "resizes"],
        isInternal: true,
      },
    ),
    sqlStage({
      queries: [
        COVERAGE,
        COUNTED,
        sql.table("buckets"),
        sql.table("fleet/fleet_hourly"),
        sql.warning("fleet/uncounted"),
      ],
      name: "fleet_hourly",
      needs: [...NEEDS, "fleet_sums"],
    }),
    sqlStage({
      queries: [...METRICS, COVERAGE, COUNTED, sql.table("fleet/fleet_daily")],
      needs: [...NEEDS, "fleet_hourly"],
    }),
    sqlStage({
      queries: [COUNTED, sql.view("fleet/stated_sizes"), sql.table("load/installed")],
      needs: NEEDS,
      variables: { sizes: JSON.stringify(sizesOf(capacity.installed)) },
    }),
  ];
}

/** Those totals as series to forecast. */
export const FLEET_SERIES = sqlStage({
  queries: [
    ...["series_buckets", "grains", "unusable_series"].map((name) => sql.table(`series/${name}`)),
    sql.view("fleet/fleet_series", "made_series"),
    sql.table("series/series"),
  ],
  needs: ["fleet_hourly", "fleet_daily", "fleet_spans", "machine_sizes"],
  variables: { forecast: { grain: "hourly", daily: "sum" } },
  key: ["unique_id", "ds", "as_of"],
});
