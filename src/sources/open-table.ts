import { writeFile } from "node:fs/promises";
import { quotedIdentifier, STRUCT, structValue, VARCHAR } from "@duckdb/node-api";
import { messageOf, TracecastError } from "../errors.js";
import { type Database, literalPattern, readRows, readSql, setVariables } from "../tables/database.js";
import { findHeader, type Quoting } from "./lines.js";
import { MOST_ERRORS, type ParsedFile } from "./rejects.js";
import { type Column, isHeaderOf, isParquet, positionOf } from "./table-layouts.js";

export interface UserTable {
  /** The user's file, for messages. */
  source: string;
  /** Its unpacked copy. */
  file: string;
  columns: Column[];
  queries: Record<string, string>;
}

interface Opened extends Pick<ParsedFile, "text"> {
  /** The expression for each of the layout's columns. */
  fields: string[];
}

interface Dialect extends Quoting {
  names: string[];
}

/** Makes the view `raw`, of `ordinal` and the layout's columns, and the macros that parse its fields. */
export async function openTable(db: Database, table: UserTable): Promise<Pick<ParsedFile, "text" | "rows">> {
  await setVariables(db, { path: literalPattern(table.file), most_errors: MOST_ERRORS });
  const { fields, text } = await (isParquet(table.source) ? openParquet : openCsv)(db, table);
  const selected = table.columns.map(
    ({ name }, index) => `${fields[index]}${index === 0 ? "::VARCHAR" : ""} AS ${name}`,
  );
  await db.run(`CREATE VIEW raw AS SELECT rowid + 1 AS ordinal, ${selected.join(", ")} FROM file_rows`);
  await db.run(readSql(table.queries.read_fields!));

  const texts = table.columns
    .filter(({ isNumber }) => isNumber)
    .map(({ name }) => `SELECT ${name}::VARCHAR AS text FROM raw WHERE is_text(${name})`);
  await db.run(`CREATE VIEW number_texts AS ${texts.join(" UNION ALL ")}`);
  await db.run(`SET VARIABLE decimal_mark = (\n${readSql(table.queries.read_decimal!)})`);
  const [counted] = await readRows<{ rows: number }>(db, "SELECT count(*)::DOUBLE AS rows FROM file_rows");
  return { text, rows: counted!.rows };
}

/** Tells DuckDB's complaint about a file's content as bad input. */
export function unreadable({ source, file }: UserTable, error: unknown): TracecastError {
  const cause = messageOf(error)
    .replaceAll(file, source)
    .replace(
      /.*state machine reached an invalid state.*/s,
      "it mixes kinds of line ending, or has a stray quote.",
    )
    .split(/\n\n|\nPossible|\nThe search/)[0]!;
  return new TracecastError("input", `${source} cannot be read as a table: ${cause.replaceAll("\n", " ")}`);
}

/** Like `openCsv`, it makes `file_rows`. */
async function openParquet(db: Database, table: UserTable): Promise<Opened> {
  await db.run(`CREATE VIEW file_rows AS\n${readSql(table.queries.read!)}`).catch((error: unknown) => {
    throw unreadable(table, error);
  });
  const names = (await db.run("FROM file_rows LIMIT 0")).columnNames().slice(0, -1);
  return { fields: fieldsOf(table, names, names) };
}

async function openCsv(db: Database, table: UserTable): Promise<Opened> {
  const { source, file, columns, queries } = table;
  const refuse = (error: unknown): never => {
    throw unreadable(table, error);
  };
  const header = await findHeader(file, (line) => isHeaderOf(columns, line));
  if (!header) throw new TracecastError("input", `${source} is empty. ${expectation(columns)}`);
  const headerFile = `${file}-header`;
  await writeFile(headerFile, `${header.text}\n`);
  await setVariables(db, { header_path: literalPattern(headerFile), title_lines: header.linesAbove });
  const [dialect] = await readRows<Dialect>(db, readSql(queries.read_header!)).catch(refuse);
  const { names, ...marks } = dialect!;
  const keys = names.map((_, position) => `field_${position}`);
  const fields = fieldsOf(table, names, keys);

  const each = <T>(value: T): Record<string, T> => Object.fromEntries(keys.map((key) => [key, value]));
  await setVariables(db, marks);
  await db.run('SET VARIABLE "columns" = $1', [structValue(each("VARCHAR"))], [STRUCT(each(VARCHAR))]);
  await db.run(`CREATE TABLE file_rows AS\n${readSql(queries.read!)}`).catch(refuse);
  return {
    fields,
    text: { file, linesAbove: header.linesAbove + 1, unparsedSql: queries.read_unparsed!, quoting: marks },
  };
}

function fieldsOf({ source, columns }: UserTable, names: string[], keys: string[]): string[] {
  const missing = columns.filter((column) => !column.isOptional && positionOf(column, names) < 0);
  if (missing.length > 0) {
    throw new TracecastError(
      "input",
      `${source} has no column ${missing.map(({ name }) => name).join(" or ")}. Its header reads ${JSON.stringify(names.join(", ").slice(0, 200))}. ${expectation(columns)}`,
    );
  }
  return columns.map((column) => {
    const key = keys[positionOf(column, names)];
    return key === undefined ? "NULL::DOUBLE" : quotedIdentifier(key);
  });
}

function expectation(columns: Column[]): string {
  return `Expected ${columns.map(({ name, isOptional }) => (isOptional ? `${name} (optional)` : name)).join(", ")}.`;
}
