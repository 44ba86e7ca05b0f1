import { queriesIn } from "../tables/query.js";

const sql = queriesIn("forecast");

/**
 * From a user's `samples` to `series`, each on the step that it keeps. They take the variables `step_s`, which overrides
 * that, `step_setting`, which names it, `grain_suffix`, which keeps one table's grains apart from another's, and
 * `has_regressors`, with which a row without a value may be dated ahead.
 */
export const PLACING = [
  sql.macros("series/macros"),
  sql.temporary("placing/judged_samples"),
  sql.view("placing/kept_samples"),
  ...["steps", "grids", "bucket_values"].map((name) => sql.temporary(`placing/${name}`)),
  ...["unusable_series", "grains", "series"].map((name) => sql.table(`placing/${name}`)),
  sql.warning("placing/left_out"),
];

export const UNPLACED = sql.warning("checks/unusable_series");
