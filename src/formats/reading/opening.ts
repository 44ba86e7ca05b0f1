// How a raw file is put before its queries. Those come in two turns: the ones before the first table or notice make
// `parsed_rows`, with each row's `ordinal` and any `problem`, and the others read that once the problems are counted.

import { firstRowFields } from "../../files/lines.js";
import type { Unit } from "../../runner/unit.js";
import { type Database, setVariables } from "../../tables/database.js";
import type { Query } from "../../tables/query.js";
import type { OpenFile } from "./open-file.js";

export interface Opened extends Pick<OpenFile, "text" | "faults"> {
  /** The relation with a row for each of the file's, or with the number of `lines` that each of its rows stands for. */
  rowsIn: string;
  /** Those that the file itself called for, to run before the unit's. */
  queries?: Query[];
}

export type Opener = (db: Database, file: string, unit: Unit) => Promise<Opened>;

/** By the unit's setting `opened_as`: how its SQL reads the file at the variable `path`. */
const OPENERS: Record<string, Opener> = {
  lines: async (_, file) => ({ rowsIn: "lines", text: { file, linesAbove: 0 } }),
  document: async () => ({ rowsIn: "parsed_rows" }),
  async csv(db, file) {
    await setVariables(db, { first_row_fields: await firstRowFields(file) });
    return { rowsIn: "parsed_rows", text: { file, linesAbove: 0 } };
  },
};

export const openerOf = ({ settings }: Unit): Opener => OPENERS[String(settings.opened_as)]!;

export function inTurns(queries: Query[]): [parsing: Query[], reducing: Query[]] {
  const first = queries.findIndex(({ kind }) => kind === "table" || kind === "notice");
  return [queries.slice(0, first), queries.slice(first)];
}

export const DROP_PROBLEMS = "DELETE FROM parsed_rows WHERE problem IS NOT NULL";
