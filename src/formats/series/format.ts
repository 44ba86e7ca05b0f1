import { statSync } from "node:fs";
import { basename } from "node:path";
import { TracecastError } from "../../errors.js";
import { PLACING, UNPLACED } from "../../forecast/placing.js";
import type { Stage } from "../../runner/stage.js";
import { count } from "../../setting-types.js";
import { auditUnit } from "../../stages/sql-stage.js";
import { queriesIn } from "../../tables/query.js";
import type { Format, Input } from "../format.js";
import { checkMapping, TABLE_SETTINGS, TABLE_TIME_ZONE, tableReader } from "../reading/layout.js";
import { isHeaderOf, missingFrom } from "../reading/match-columns.js";
import { sourceStage } from "../source-stage.js";
import { ROW_KINDS } from "../store/row-kinds.js";
import { SERIES } from "./layout.js";

const sql = queriesIn("formats/series");
const QUERIES = [sql.table("samples"), ...PLACING];

function stages(input: Input): Stage[] {
  const { source, settings } = input;
  const stat = statSync(source, { throwIfNoEntry: false });
  if (!stat?.isFile()) {
    throw new TracecastError(
      "input",
      `The source ${source} ${stat ? "is not a file" : "does not exist"}. Point --source at a CSV or Parquet file of unique_id, ds, y.`,
    );
  }
  const name = basename(source);
  const step_s = (settings.source.step_s as number | undefined) ?? null;
  const variables = { step_s, step_setting: "source.step_s", grain_suffix: "" };
  const files = [
    { key: name, name, source, ...tableReader("series", [SERIES], QUERIES, settings.source, variables) },
  ];
  const checks = [sql.refusal("checks/no_series"), UNPLACED];
  const audit = auditUnit("series", { key: ["unique_id", "ds"], checks });
  return [sourceStage({ name: "series", kind: ROW_KINDS.series, isTable: true, files, audit }, input)];
}

/** A user's table of `unique_id, ds, y`. */
export const series: Format = {
  name: "series",
  settings: { ...TABLE_SETTINGS, step_s: count(1e9) },
  checkColumns: (given) => checkMapping(SERIES, given),
  stages,
  init: {
    byColumns: (names) =>
      missingFrom(SERIES, names).length === 0
        ? { what: "a table of series", settings: [TABLE_TIME_ZONE] }
        : undefined,
    isHeader: (line) => isHeaderOf(SERIES, line),
    pipeline: "series",
  },
};
