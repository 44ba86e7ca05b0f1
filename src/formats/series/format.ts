import { statSync } from "node:fs";
import { basename } from "node:path";
import { z } from "zod";
import { TracecastError } from "../../errors.js";
import { unrotated } from "../../files/find-files.js";
import { PLACING, UNPLACED } from "../../forecast/placing.js";
import type { Stage } from "../../runner/stage.js";
import { name as given } from "../../setting-types.js";
import { auditUnit } from "../../stages/sql-stage.js";
import { queriesIn } from "../../tables/query.js";
import type { Format, Input } from "../format.js";
import { checkMapping, SERIES_SETTINGS, tableReader } from "../reading/layout.js";
import { isHeaderOf } from "../reading/match-columns.js";
import { sourceStage } from "../source-stage.js";
import { ROW_KINDS } from "../store/row-kinds.js";
import { byTable } from "./guess.js";
import { SERIES, WIDE_SERIES } from "./layout.js";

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
  const { regressors = [], layout } = settings.source as { regressors?: string[]; layout?: string };
  if (regressors.length > 0 && layout === "wide")
    throw new TracecastError(
      "usage",
      "source.regressors takes a table with a row for each series and time, and source.layout is wide.",
    );
  const queries = [...QUERIES, ...(regressors.length > 0 ? [sql.table("regressors")] : [])];
  const variables = {
    has_regressors: regressors.length > 0,
    step_s,
    step_setting: "source.step_s",
    grain_suffix: "",
    stem: unrotated(name).replace(/\.\w+$/, ""),
  };
  const files = [
    {
      key: name,
      name,
      source,
      ...tableReader("series", [SERIES, WIDE_SERIES], queries, settings.source, variables),
    },
  ];
  const checks = [sql.refusal("checks/no_series"), UNPLACED];
  const audit = auditUnit("series", { key: ["unique_id", "ds"], checks });
  return [sourceStage({ name: "series", kind: ROW_KINDS.series, isTable: true, files, audit }, input)];
}

/** A user's table of `unique_id, ds, y`. */
export const series: Format = {
  name: "series",
  settings: { ...SERIES_SETTINGS, regressors: z.array(given).max(50) },
  checkColumns: (given) => checkMapping(SERIES, given),
  stages,
  init: {
    byTable,
    isHeader: (line) => isHeaderOf(SERIES, line),
    pipeline: "series",
  },
};
