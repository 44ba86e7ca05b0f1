// How a raw file is put before its queries. Those come in two turns: the ones before the first table or notice make
// `parsed_rows`, with each row's `ordinal` and any `problem`, and the others read that once the problems are counted.

import { headLines } from "../../files/file-head.js";
import { asText } from "../../files/text.js";
import type { Decoder } from "../../files/unpack.js";
import type { Unit } from "../../runner/unit.js";
import { type Database, setVariables } from "../../tables/database.js";
import type { Query } from "../../tables/query.js";
import { isParquet, type OpenFile } from "./open-file.js";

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
    const first_row_fields = Math.max(
      0,
      ...headLines(file)
        .slice(0, 20)
        .map((line) => line.split(",").length),
    );
    await setVariables(db, { first_row_fields });
    return { rowsIn: "parsed_rows", text: { file, linesAbove: 0 } };
  },
};

export const openerOf = ({ settings }: Unit): Opener => OPENERS[String(settings.opened_as)]!;

/** How a file of text that people may have saved is decoded. A trace of numbers needs none. */
export function decoderOf({ source = "", settings }: Unit): Decoder | undefined {
  const isText = settings.opened_as !== "csv" && !isParquet(source);
  return isText ? asText(settings["source.encoding"] as string | undefined) : undefined;
}

export function inTurns(queries: Query[]): [parsing: Query[], reducing: Query[]] {
  const first = queries.findIndex(({ kind }) => ["table", "notice", "warning"].includes(kind));
  return [queries.slice(0, first), queries.slice(first)];
}

export const DROP_PROBLEMS = "DELETE FROM parsed_rows WHERE problem IS NOT NULL";
