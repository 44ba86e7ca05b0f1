import type { Stage } from "../runner/stage.js";
import { readRows, readSql, withDatabase } from "../tables/database.js";
import type { Settings } from "./settings.js";
import { sqlStage } from "./sql-stage.js";

const METRICS = "scores/macros.sql";

/** Keeps each run's forecasts of series, and scores them as their actuals arrive. */
export function seriesHistoryStages(settings: Settings): Stage[] {
  return [
    keptStage("kept_forecasts", ["forecasts", "capacity"], settings),
    sqlStage({
      sql: ["history/forecast_history.sql"],
      needs: ["kept_forecasts", "folds"],
      checks: { key: ["input_end", "unique_id", "model", "step"] },
    }),
    sqlStage({ sql: [METRICS, "history/history_scores.sql"], needs: ["forecast_history"] }),
  ];
}

/** The same for machines. */
export function machineHistoryStages(settings: Settings): Stage[] {
  return [
    keptStage("kept_machine_forecasts", ["machine_forecasts"], settings),
    sqlStage({
      sql: ["history/machine_forecast_history.sql"],
      needs: ["kept_machine_forecasts", "machine_usage"],
      checks: { key: ["input_end", "model", "metric", "machine_id", "horizon_s"] },
    }),
    sqlStage({ sql: [METRICS, "history/machine_history_scores.sql"], needs: ["machine_forecast_history"] }),
  ];
}

/** A unit for each end that the input has had. A rerun on the same input replaces its own, and the oldest drop out. */
function keptStage(name: string, needs: string[], { history, source: { format } }: Settings): Stage {
  const stage = sqlStage({ sql: [`history/${name}.sql`], needs, isInternal: true });
  return {
    ...stage,
    async plan(inputs) {
      const [unit] = await stage.plan(inputs);
      const [row] = await withDatabase({ views: { made: inputs[needs[0]!]! }, threads: 1 }, (db) =>
        readRows<{ input_end: string | null }>(db, readSql("history/read_input_end.sql")),
      );
      return [{ ...unit!, key: row!.input_end ?? "0 (no forecasts)", settings: { ...row!, format } }];
    },
    // A folder that was forced to take another pipeline starts its history anew.
    retain: (earlier) =>
      earlier
        .filter(({ stamp }) => stamp.settings.format === format)
        .sort((a, b) => (a.key < b.key ? 1 : -1))
        .slice(0, history.runs - 1),
  };
}
