// Opens a user's CSV, Parquet or JSON Lines file as `file_rows`, whatever its columns mean.

import { writeFile } from "node:fs/promises";
import { messageOf, TracecastError } from "../../errors.js";
import { unrotated } from "../../files/find-files.js";
import { findHeader, type Quoting } from "../../files/lines.js";
import { type Database, literalPattern, readRows, readSql, setVariables } from "../../tables/database.js";
import { quotedIdentifier, structValue } from "../../tables/duckdb.js";
import { MOST_ERRORS, type ParsedFile } from "./rejects.js";

export interface UserFile {
  /** The user's file, for messages. */
  source: string;
  /** Its unpacked copy. */
  file: string;
  /** The setting `source.header`: the names of a delimited file that has none. */
  header?: string[];
}

export interface OpenFile extends Pick<ParsedFile, "text"> {
  /** A query for the `ordinal` and `problem` of rows that are malformed whatever the format. */
  faults?: string;
  /** Empty for an empty file. */
  names: string[];
  /** For each name, its expression over `file_rows`. That also has `rowid`, which counts from 0. */
  fields: string[];
}

interface Dialect extends Quoting {
  names: string[];
}

export const sqlOf = (db: Database, name: string): string => readSql(db, `formats/reading/${name}.sql`);
export const isParquet = (path: string): boolean => /\.(parquet|pq)$/i.test(unrotated(path));
const isJsonLines = (path: string): boolean => /\.(jsonl|ndjson|json)$/i.test(unrotated(path));

export async function openFile(
  db: Database,
  user: UserFile,
  isHeader: (line: string) => boolean,
): Promise<OpenFile> {
  await setVariables(db, { path: literalPattern(user.file), most_errors: MOST_ERRORS });
  const open = isParquet(user.source) ? openParquet : isJsonLines(user.source) ? openJsonLines : openCsv;
  return open(db, user, isHeader).catch((error: unknown) => {
    throw /^Out of Memory|No space left/.test(messageOf(error)) ? error : unreadable(user, error);
  });
}

/** Tells DuckDB's complaint about a file's content as bad input. */
export function unreadable({ source, file }: UserFile, error: unknown): TracecastError {
  const cause = messageOf(error)
    .replaceAll(file, source)
    .replace(
      /.*state machine reached an invalid state.*/s,
      "it mixes kinds of line ending, or has a stray quote.",
    )
    .replace(/\nOriginal Line:.*/s, "")
    .split(/\n\n|\nPossible|\nThe search/)[0]!;
  return new TracecastError("input", `${source} cannot be read as a table: ${cause.replaceAll("\n", " ")}`);
}

async function openParquet(db: Database): Promise<OpenFile> {
  await db.run(`CREATE VIEW file_rows AS\n${sqlOf(db, "read_parquet")}`);
  const names = (await db.run("FROM file_rows LIMIT 0")).columnNames().slice(0, -1);
  return { names, fields: names.map(quotedIdentifier) };
}

async function openJsonLines(db: Database, { file }: UserFile): Promise<OpenFile> {
  await db.run(`CREATE TABLE lines AS\n${sqlOf(db, "read_lines")}`);
  await db.run(sqlOf(db, "read_json_lines"));
  const keys = await readRows<{ name: string; path: string }>(db, "FROM json_fields");
  await setVariables(db, { json_paths: keys.map(({ path }) => path) });
  return {
    names: keys.map(({ name }) => name),
    fields: keys.map((_, index) => `json_extract_string(object, getvariable('json_paths')[${index + 1}])`),
    text: { file, linesAbove: 0 },
    faults: "FROM json_faults",
  };
}

async function openCsv(
  db: Database,
  { file, header: given }: UserFile,
  isHeader: (line: string) => boolean,
): Promise<OpenFile> {
  const header = await findHeader(file, given ? (line) => line.trim() !== "" : isHeader);
  if (!header) return { names: [], fields: [] };
  if (header.text.includes("\0"))
    throw new Error("it is not UTF-8. Set source.encoding, to utf-16 for Excel's Unicode text.");
  const headerFile = `${file}-header`;
  await writeFile(headerFile, `${header.text}\n`);
  await setVariables(db, {
    header_path: literalPattern(headerFile),
    title_lines: header.linesAbove,
    has_header: !given,
  });
  const [dialect] = await readRows<Dialect>(db, sqlOf(db, "read_header"));
  const { names: found, ...marks } = dialect!;
  if (given && given.length !== found.length)
    throw new Error(`it has ${found.length} fields, and source.header names ${given.length}.`);
  const names = given ?? found;
  const fields = names.map((_, position) => `field_${position}`);

  await setVariables(db, {
    ...marks,
    columns: structValue(Object.fromEntries(fields.map((key) => [key, "VARCHAR"]))),
  });
  await db.run(`CREATE TABLE file_rows AS\n${sqlOf(db, "read_csv")}`);
  return { names, fields, text: { file, linesAbove: header.linesAbove + (given ? 0 : 1), quoting: marks } };
}
