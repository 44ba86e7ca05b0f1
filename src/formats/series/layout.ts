import { queriesIn } from "../../tables/query.js";
import { type Layout, number, optional, text, time } from "../reading/layout.js";
import { type Mapping, plainName } from "../reading/match-columns.js";

const [sql, reading] = [queriesIn("formats/series"), queriesIn("formats/reading")];
const TIMES = ["time", "timestamp", "datetime", "date"];

export const SERIES: Layout = {
  columns: [optional(text("unique_id", "series")), time("ds", ...TIMES), number("y", "value")],
  series: { id: "unique_id", time: "ds", values: ["y"] },
  cells: "regressors",
  queries: [sql.view("shape", "shaped")],
  advice: " For a column per series, set source.layout to wide.",
};

export const NAMED_SERIES: Layout = {
  ...SERIES,
  columns: SERIES.columns.map((column) => ({ ...column, isOptional: false })),
};

/** A column of another name may well say which series a row is of, unless the pipeline has picked the values. */
export const chooseLayout = (names: string[], mapping: Mapping): Layout =>
  !mapping.y &&
  names.some((name) => /(^|_)(id|name|key|item|metric|host|node|machine)(_|$)/.test(plainName(name)))
    ? NAMED_SERIES
    : SERIES;

export const WIDE_SERIES: Layout = {
  columns: [time("ts", "ds", ...TIMES)],
  isWide: true,
  queries: [reading.macros("wide_rows"), sql.view("wide_shape", "shaped"), reading.notice("wide_notices")],
};
