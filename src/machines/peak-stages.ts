import { METRICS } from "../forecast/forecast-stages.js";
import type { Stage } from "../runner/stage.js";
import type { Datasets, Unit } from "../runner/unit.js";
import { BATCH_MACROS, batchedStage } from "../stages/batched-stage.js";
import { sqlStage, TRANSFORM } from "../stages/sql-stage.js";
import { queryRows } from "../tables/database.js";
import { queriesIn } from "../tables/query.js";
import type { MachineSettings } from "./settings.js";

const sql = queriesIn("machines/peaks");
const QUERIES = [sql.temporary("known_days"), sql.table("peak_paths")];
const MACHINE_KEY = ["machine_id", "metric"];

export const BY_DAY = {
  stage: "usage_day_plan",
  plan: "usage_day_plan",
  files: ["machine_usage"],
  whole: ["resizes"],
};
export const SIZED_READINGS = sql.macros("sized_readings");

/** From `machine_usage` to a row for each machine and day. */
export const DAY_STAGES = [
  sqlStage({ queries: [sql.table(BY_DAY.plan)], needs: ["usage_batches", "fleet_spans"], isInternal: true }),
  sqlStage({ queries: [sql.table("resizes")], needs: ["machine_sizes"], isInternal: true }),
  batchedStage(BY_DAY, {
    queries: [SIZED_READINGS, sql.table("usage_days")],
    needs: ["machine_usage", "resizes"],
    isInternal: true,
  }),
  sqlStage({
    queries: [BATCH_MACROS, sql.table("machine_days"), sql.table("peak_origins")],
    name: "machine_days",
    needs: ["usage_days", "machine_sizes", "fleet_spans"],
    isInternal: true,
  }),
];

/** From each machine's days to its coming peaks, the watchlist and its size, each with a backtest. */
export function peakStages({ machines }: MachineSettings): Stage[] {
  async function plan({ peak_origins }: Datasets): Promise<Unit[]> {
    const origins = await queryRows<Record<"metric" | "origin" | "first_day" | "digest", string>>(
      sql.read("read_origins").file,
      { views: { peak_origins: peak_origins! }, threads: 1 },
    );
    return origins.map(({ digest, ...place }) => ({
      key: `${place.metric} ${place.origin}`,
      task: "machines/forecast-peaks.js",
      queries: QUERIES,
      settings: {
        ...place,
        quantile: place.metric === "memory" ? machines.memory_quantile : machines.quantile,
      },
      reads: { machine_days: digest },
      needsThread: true,
    }));
  }
  const known = ["machine_days", "machine_states"];
  return [
    {
      name: "peak_paths",
      needs: ["machine_days"],
      queries: QUERIES,
      isTable: false,
      plan,
      whenEmpty: () => ({
        key: "no peaks",
        task: TRANSFORM,
        queries: [sql.table("no_peaks", "peak_paths")],
        settings: {},
      }),
    },
    sqlStage({
      queries: [sql.table("machine_peaks")],
      needs: ["peak_paths", "machine_days"],
      key: [...MACHINE_KEY, "day"],
      checks: [queriesIn("machines").audit("checks/finite_peaks")],
    }),
    sqlStage({
      queries: [sql.macros("macros"), sql.table("machine_states")],
      needs: ["peak_paths", "machine_days", "machine_sizes", "fleet_spans", "misfits"],
      isInternal: true,
    }),
    sqlStage({ queries: [sql.table("machine_peak_leads")], needs: [...known, "peak_paths"] }),
    sqlStage({
      queries: [sql.table("machine_peak_backtests")],
      needs: ["machine_peak_leads"],
      key: [...MACHINE_KEY, "day"],
    }),
    sqlStage({ queries: [...METRICS, sql.table("machine_peak_scores")], needs: ["machine_peak_leads"] }),
    sqlStage({ queries: [sql.table("machine_watchlist_scores")], needs: known }),
    // The list is never shown without its record.
    sqlStage({
      queries: [sql.table("machine_watchlist")],
      needs: [...known, "machine_watchlist_scores"],
      key: MACHINE_KEY,
    }),
    sqlStage({ queries: [sql.table("machine_sizing")], needs: known, key: MACHINE_KEY }),
  ];
}
