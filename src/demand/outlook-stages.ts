import { METRICS } from "../forecast/forecast-stages.js";
import type { Stage } from "../runner/stage.js";
import { sqlStage } from "../stages/sql-stage.js";
import { queriesIn } from "../tables/query.js";
import { SPANS } from "./load-stages.js";

const sql = queriesIn("demand");
const PEAKS = [sql.temporary("outlook/peak_forecasts"), sql.temporary("outlook/daily_peaks")];
const PEAK_NEEDS = ["point_forecasts", "series", "series_index", "folds", "actuals"];

const OUTLOOK_NEEDS = [
  "installed",
  "series_index",
  "point_forecasts",
  "forecasts",
  "peak_margins",
  "peak_levels",
  "long_term",
];
const RECENT_HOURS = sql.temporary("outlook/recent_hours");

/** Where the outlook's load comes from. */
const LOADS = {
  jobs: {
    queries: [...SPANS, RECENT_HOURS, sql.temporary("outlook/present")],
    needs: ["attempts", "load_batches", "load_hourly", "load_daily"],
  },
  fleet: {
    queries: [sql.macros("fleet/as_load"), RECENT_HOURS],
    needs: ["fleet_spans", "fleet_hourly", "fleet_daily"],
  },
};

/** From load and its forecasts to the levels to plan for, and whether there is enough. */
export function outlookStages(load: keyof typeof LOADS): Stage[] {
  const macros = queriesIn("forecast").macros("macros");
  const { queries, needs } = LOADS[load];
  return [
    sqlStage({ queries: [macros, ...PEAKS, sql.table("outlook/peak_margins")], needs: PEAK_NEEDS }),
    sqlStage({
      queries: [...PEAKS, sql.table("outlook/peak_levels")],
      needs: [...PEAK_NEEDS, "peak_margins"],
    }),
    sqlStage({
      queries: [
        ...METRICS,
        macros,
        ...queries,
        sql.temporary("outlook/long_days"),
        sql.table("outlook/outlook"),
      ],
      needs: [...needs, ...OUTLOOK_NEEDS],
      key: ["resource", "group_by", "group_name"],
      checks: [sql.notice("checks/unknown_sizes")],
    }),
  ];
}
