// The shape of a table that a user can bring: which columns it has, and the SQL that reads them.

import { z } from "zod";
import type { FileKind } from "../../files/find-files.js";
import type { Json, Unit } from "../../runner/unit.js";
import { count, name as given } from "../../setting-types.js";
import { type Query, queriesIn } from "../../tables/query.js";
import { columns, date_format, encoding, origin, type SourceSettings } from "../settings.js";

export interface Column {
  name: string;
  /** Names that are accepted in its place. */
  aliases?: string[];
  isOptional?: boolean;
  /** Read only where `source.columns` names it. */
  isMappedOnly?: boolean;
  kind?: "text" | "number";
}

export interface Layout {
  columns: Column[];
  /** It needs at least one of these optional ones. */
  oneOf?: string[];
  /** The columns that name a series and its time, and those of its values. */
  series?: { id: string; time: string; values: string[] };
  /** They read the view `raw`, of `ordinal` and those columns. */
  queries: Query[];
  /** Its other columns are machines or series, and its own is the first unless one is named so. */
  isWide?: boolean;
  /** `raw` also has the list `cells`, of the fields that `source.regressors` or `machines.group_by` names, or of all others. The variable `cell_names` names them. */
  cells?: "regressors" | "labels" | "others";
  /** What else to try when it lacks a column. */
  advice?: string;
}

export const number = (name: string, ...aliases: string[]): Column => ({ name, aliases, kind: "number" });
export const text = (name: string, ...aliases: string[]): Column => ({ name, aliases, kind: "text" });
export const time = (name: string, ...aliases: string[]): Column => ({ name, aliases });
export const optional = (column: Column): Column => ({ ...column, isOptional: true });

export const tableFiles = (wanted: string): FileKind => ({
  pattern: /\.(csv|tsv|parquet|pq|jsonl|ndjson|json)$/i,
  wanted,
});

/** The keys under `source` that every table has. */
export const TABLE_SETTINGS = {
  columns,
  date_format,
  time_unit: z.enum(["s", "ms", "us", "ns"]),
  origin,
  decimal: z.enum([".", ","]),
  encoding,
  header: z.union([z.array(given), given.transform((list) => list.split(","))]),
  where: z.record(given, z.union([z.string(), z.number()]).transform(String)),
};

/** And those of a table of machines or series. */
export const SERIES_SETTINGS = {
  ...TABLE_SETTINGS,
  step_s: count(1e9),
  layout: z.enum(["long", "per_machine", "bitbrains", "wide"]),
  split_by: z.array(given),
  ignore: z.array(given),
};

/** What is wrong with a `source.columns` for this layout. */
export function checkMapping({ columns }: Layout, mapping: object): string | undefined {
  const known = columns.map(({ name }) => name);
  return Object.keys(mapping).every((key) => known.includes(key))
    ? undefined
    : `expected the file's names for some of ${known.join(", ")}, as in {${known[0]}: NAME}`;
}

const CHOICES = ["header", "where", "split_by", "ignore", "layout", "regressors"];
const OPENING = ["parquet", "header", "csv", "lines", "json_lines", "fields", "decimal", "labels"];

/**
 * How a file in one of these layouts is read by the `ingest.js` of a format's folder, and reduced by `datasets`.
 * It lists all that opening the file may run, so that a change to any reruns the unit.
 */
export function tableReader(
  folder: string,
  layouts: Layout[],
  datasets: Query[],
  source: SourceSettings,
  variables: Record<string, Json> = {},
): Pick<Unit, "task" | "queries" | "settings"> {
  const own = layouts.flatMap(({ queries }) => queries).map((query): Query => ({ ...query, kind: "read" }));
  return {
    task: `formats/${folder}/ingest.js`,
    queries: [
      ...OPENING.map((name) => queriesIn("formats/reading").read(`read_${name}`)),
      ...own,
      ...datasets,
    ],
    settings: {
      "source.columns": (source.columns ?? {}) as Json,
      ...Object.fromEntries(
        CHOICES.flatMap((key) => (key in source ? [[`source.${key}`, source[key]]] : [])),
      ),
      ...variables,
    },
  };
}
