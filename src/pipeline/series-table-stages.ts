import { statSync } from "node:fs";
import { basename } from "node:path";
import { TracecastError } from "../errors.js";
import type { Stage } from "../runner/stage.js";
import { tableUnit } from "./file-units.js";
import type { Pipeline } from "./load-pipeline.js";
import { sourceStage } from "./source-stage.js";
import { auditUnit } from "./sql-stage.js";
import { ROW_KINDS } from "./store/row-kinds.js";

const STEPS = ["samples", "steps", "grids", "bucket_values", "unusable_series", "grains", "series"];

/** From a user's table of `unique_id, ds, y` to the series that the models learn from. */
export function seriesTableStages({ source, settings }: Pipeline): Stage[] {
  const stat = statSync(source, { throwIfNoEntry: false });
  if (!stat?.isFile()) {
    throw new TracecastError(
      "input",
      `The source ${source} ${stat ? "is not a file" : "does not exist"}. Point --source at a CSV or Parquet file of unique_id, ds, y.`,
    );
  }
  const sql = ["series/macros.sql", ...STEPS.map((name) => `sources/series/${name}.sql`)];
  const variables = { "source.step_s": settings.source.step_s ?? null };
  const unit = tableUnit({ name: basename(source), path: source }, ["series"], { sql, variables }, settings);
  const audit = auditUnit("series", {
    key: ["unique_id", "ds"],
    refusals: "no_series",
    notices: "unusable_series",
  });
  return [
    sourceStage(
      { name: "series", kind: ROW_KINDS.series, isTable: true, files: () => [unit], audit },
      settings,
    ),
  ];
}
