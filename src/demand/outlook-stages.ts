import { METRICS } from "../forecast/forecast-stages.js";
import type { Stage } from "../runner/stage.js";
import { sqlStage } from "../stages/sql-stage.js";
import { queriesIn } from "../tables/query.js";
import { SPANS } from "./load-stages.js";

const sql = queriesIn("demand");
const PEAKS = [sql.temporary("outlook/peak_forecasts"), sql.temporary("outlook/daily_peaks")];
const PEAK_NEEDS = ["point_forecasts", "series", "series_index", "folds", "actuals"];

/** From load and its forecasts to the levels to plan for, and whether there is enough. */
export const OUTLOOK_STAGES: Stage[] = [
  sqlStage({
    queries: [queriesIn("forecast").macros("macros"), ...PEAKS, sql.table("outlook/peak_margins")],
    needs: PEAK_NEEDS,
  }),
  sqlStage({ queries: [...PEAKS, sql.table("outlook/peak_levels")], needs: [...PEAK_NEEDS, "peak_margins"] }),
  sqlStage({
    queries: [
      ...SPANS,
      ...METRICS,
      queriesIn("forecast").macros("macros"),
      sql.temporary("outlook/long_days"),
      sql.temporary("outlook/recent_hours"),
      sql.temporary("outlook/present"),
      sql.table("outlook/outlook"),
    ],
    needs: [
      "attempts",
      "load_batches",
      "load_hourly",
      "load_daily",
      "installed",
      "series_index",
      "point_forecasts",
      "forecasts",
      "peak_margins",
      "peak_levels",
      "long_term",
    ],
    key: ["resource", "group_by", "group_name"],
    checks: [sql.notice("checks/unknown_sizes")],
  }),
];
