// Picks a layout's columns from the fields of a user's file.

import { TracecastError } from "../../errors.js";
import { quotedIdentifier, quotedString } from "../../tables/duckdb.js";
import type { Layout } from "./layout.js";
import { type Mapping, plainName, positionOf } from "./match-columns.js";
import type { OpenFile, UserFile } from "./open-file.js";

/** A file, with the settings that say which of its fields and rows count. */
export interface UserTable extends UserFile {
  mapping: Mapping;
  where: Record<string, string>;
  splitBy: string[];
  ignored: string[];
  regressors: string[];
  labels: string[];
  /** What a machine or series is called that the file does not name. */
  stem: string;
}

export interface Selection {
  /** The columns of `raw`. */
  selected: string[];
  /** Expressions over `raw` for all its numbers, and for the texts that tell one thing from another. */
  numbers: string[];
  ids: string[];
  /** The positions of the fields that it takes. */
  used: number[];
  variables: object;
}

/** What exports add beside the times, for models of their own. */
const CALENDAR =
  /^(year|quarter|month|week|day|hour|minute|weekday|weekend|holiday|dow|(day|hour|week)_?of_?(day|week|month|year)|is_(weekend|holiday))$/;

export const isCalendar = (name: string): boolean => CALENDAR.test(plainName(name));

function positionNamed(name: string, setting: string, { names }: OpenFile, { source }: UserTable): number {
  const position = positionOf({ name: "it" }, names, { it: name });
  if (position >= 0) return position;
  throw new TracecastError("input", `${source} has no column ${name}, which source.${setting} names.`);
}

/** The condition on `file_rows`. A header is no row, though `cat` leaves one in the middle of a file. */
export function rowFilter(opened: OpenFile, table: UserTable): string {
  const { names, fields, text } = opened;
  const wanted = Object.entries(table.where).map(
    ([name, value]) =>
      `trim(${fields[positionNamed(name, "where", opened, table)]}::VARCHAR) = ${quotedString(value)}`,
  );
  if (!text?.quoting) return wanted.join(" AND ") || "true";
  const same = names.flatMap((name, index) =>
    /^column\d+$/.test(name) ? [] : `trim(${fields[index]}, ' "' || chr(65279)) = ${quotedString(name)}`,
  );
  const isHeader = `${same.join(" AND ") || "false"} OR ${fields[0]} IN ('#group', '#datatype', '#default')`;
  return [...wanted, `(${isHeader}) IS NOT true`].join(" AND ");
}

export function selectColumns(
  { columns, series, cells }: Layout,
  opened: OpenFile,
  table: UserTable,
): Selection {
  const { names, fields } = opened;
  const positions = columns.map((column) => positionOf(column, names, table.mapping));
  const splits = series ? table.splitBy.map((name) => positionNamed(name, "split_by", opened, table)) : [];
  const found = columns.map((column, index) => {
    const field = fields[positions[index]!];
    if (column.name !== series?.id || splits.length === 0) return { ...column, field };
    const labels = splits.map(
      (at) => `concat(${quotedString(`${names[at]}=`)}, trim(${fields[at]}::VARCHAR))`,
    );
    const own = field ? [`trim(${field}::VARCHAR)`] : [];
    return { ...column, field: `(${[...own, ...labels].join(" || '/' || ")})` };
  });
  const present = found.filter(({ field }) => field);
  const ofKind = (wanted: string): string[] =>
    present.filter(({ kind }) => kind === wanted).map(({ name }) => quotedIdentifier(name));
  const listed =
    cells === "others"
      ? [...names.keys()].filter((position) => !positions.includes(position))
      : table.regressors.map((name) => positionNamed(name, "regressors", opened, table));
  const twice = listed.find((position) => positions.includes(position));
  if (twice !== undefined)
    throw new TracecastError(
      "usage",
      `source.regressors names ${names[twice]}, which is the series' own name, time or value.`,
    );
  // A label may come from another file.
  const labels = table.labels.map((name) => fields[positionOf({ name }, names)] ?? "NULL");
  const cellFields = cells === "labels" ? labels : listed.map((position) => fields[position]);
  return {
    selected: [
      ...found.map(
        ({ name, kind, field = "NULL::DOUBLE" }) =>
          `${field}${kind === "text" ? "::VARCHAR" : ""} AS ${quotedIdentifier(name)}`,
      ),
      ...(cells ? [`[${cellFields.map((field) => `${field}::VARCHAR`)}]::VARCHAR[] AS cells`] : []),
    ],
    numbers: [...ofKind("number"), ...(listed.length > 0 ? ["unnest(cells)"] : [])],
    // A job's name tells no two jobs apart.
    ids: ofKind("text").filter((name) => name !== '"name"'),
    used: [...positions, ...splits],
    variables: {
      present: present.map(({ name }) => name),
      cell_names: listed.map((position) => names[position]),
    },
  };
}

/** The columns beside the time are machines or series, but for an index before it. A lone one is named by its file. */
export function selectCells({ columns }: Layout, opened: OpenFile, table: UserTable): Selection {
  const { names, fields } = opened;
  const time = Math.max(
    0,
    positionOf(columns[0]!, names, { ...table.mapping, ...(table.mapping.ds && { ts: table.mapping.ds }) }),
  );
  const ignored = [...table.ignored, ...Object.keys(table.where)].map(plainName);
  const isOther = (name: string, position: number): boolean =>
    position === time ||
    (position < time && /^(column0+|index|)$/i.test(name)) ||
    ignored.includes(plainName(name));
  const candidates = [...names.entries()].filter(([position, name]) => !isOther(name, position));
  const taken = candidates.filter(([, name]) => !isCalendar(name));
  if (taken.length === 0)
    throw new TracecastError("input", `${table.source} has no column of values beside its times.`);
  if (taken.some(([, name]) => name.includes("\ufffd")))
    throw new TracecastError(
      "input",
      `${table.source} has a header that is not UTF-8. Set source.encoding, such as to windows-1252.`,
    );
  const cells = taken.map(([position]) => `${fields[position]}::VARCHAR`);
  return {
    selected: [`${fields[time]} AS ${columns[0]!.name}`, `[${cells.join(", ")}] AS cells`],
    numbers: ["unnest(cells)"],
    ids: [],
    used: [...names.keys()],
    variables: {
      cell_names: taken.length === 1 ? [table.stem] : taken.map(([, name]) => name),
      calendar_columns: candidates.filter(([, name]) => isCalendar(name)).map(([, name]) => name),
    },
  };
}
