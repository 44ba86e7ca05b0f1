import { statSync } from "node:fs";
import { basename } from "node:path";
import { TracecastError } from "../errors.js";
import type { Stage } from "../runner/stage.js";
import type { Pipeline } from "./load-pipeline.js";
import { auditUnit, queriesOf } from "./sql-stage.js";

const STEPS = ["samples", "grids", "bucket_values", "unusable_series", "grains", "series"];

/** From a user's table of `unique_id, ds, y` to the series that the models learn from. */
export function seriesTableStages({ source, settings }: Pipeline): Stage[] {
  const stat = statSync(source, { throwIfNoEntry: false });
  if (!stat?.isFile()) {
    throw new TracecastError(
      "input",
      `The source ${source} ${stat ? "is not a file" : "does not exist"}. Point --source at a CSV or Parquet file of unique_id, ds, y.`,
    );
  }
  const { date_format = null, decimal = null, step_s = null } = settings.source;
  const unit = {
    key: basename(source),
    task: "pipeline/tasks/ingest-series.js",
    queries: {
      read: `sources/series/read_${/\.(parquet|pq)$/i.test(source) ? "parquet" : "csv"}.sql`,
      ...queriesOf(["series/macros.sql", ...STEPS.map((name) => `sources/series/${name}.sql`)]),
    },
    settings: { time_zone: settings.time_zone, source: { date_format, decimal, step_s } },
    source,
  };
  const audit = auditUnit("series", {
    key: ["unique_id", "ds"],
    refusals: "no_series",
    notices: "unusable_series",
  });
  return [{ name: "series", needs: [], isTable: true, plan: () => [unit], audit }];
}
