import { TracecastError } from "../errors.js";
import { type Database, readMessages, readRows, readSql } from "../tables/database.js";
import { collectRejects, type ParsedFile } from "./rejects.js";

export const sqlOf = (name: string): string => readSql(`sources/${name}.sql`);

/** How a format's rows are parsed, as files under `sql/sources/` in the order in which they run. */
export interface Reader {
  /** Statements that make macros, variables and tables for the rest. */
  setup: string[];
  /** A query whose first `message` says why the file cannot be read. It follows the file's name. */
  refusals?: string;
  /** The query for `samples`: the format's canonical columns, with each row's `ordinal` and any `problem`. */
  samples?: string;
  /** A query for the messages that the user should hear about the file. */
  notices?: string;
}

export interface Reading extends Omit<ParsedFile, "judged" | "rows"> {
  /** The table that has a row for each of the file's. */
  rowsIn: string;
  /** A query for the `ordinal` and `problem` of rows that are malformed whatever the format. */
  faults?: string;
  /** Parse each row once and keep it, in place of streaming it to each query. */
  isKept: boolean;
}

/** The readers' files as queries of a unit, so that a change to one reruns it. */
export function readerQueries(...readers: Reader[]): Record<string, string> {
  const names = readers.flatMap(({ setup, ...others }) => [...setup, ...Object.values(others)]);
  return Object.fromEntries(names.map((name) => [`read ${name}`, `sources/${name}.sql`]));
}

/** Makes `samples` and `rejected`. Returns the file's number of rows. */
export async function runReader(
  db: Database,
  reader: Reader,
  { rowsIn, faults, isKept, ...file }: Reading,
): Promise<{ rows: number; notices: string[] }> {
  for (const name of reader.setup) await db.run(sqlOf(name));
  const [refusal] = await readMessages(db, reader.refusals && sqlOf(reader.refusals));
  if (refusal) throw new TracecastError("input", `${file.source} ${refusal}.`);
  if (reader.samples)
    await db.run(`CREATE ${isKept ? "TABLE" : "VIEW"} samples AS\n${sqlOf(reader.samples)}`);

  const [counted] = await readRows<{ rows: number }>(db, `SELECT count(*)::DOUBLE AS rows FROM ${rowsIn}`);
  const judged =
    reader.samples && `(SELECT ordinal, problem FROM samples${faults ? ` UNION ALL ${faults}` : ""})`;
  const rows = await collectRejects(db, { ...file, judged, rows: counted!.rows });
  return { rows, notices: await readMessages(db, reader.notices && sqlOf(reader.notices)) };
}
