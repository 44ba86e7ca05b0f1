import { readFileSync } from "node:fs";
import { dirname, isAbsolute, join, relative } from "node:path";
import { messageOf, TracecastError } from "../errors.js";
import type { Json } from "../runner/unit.js";
import { type Database, literalPattern, readRows, readSql, setVariables } from "../tables/database.js";
import { quotedString } from "../tables/duckdb.js";
import { type FileReference, type Node, referencesOf } from "./references.js";

export interface UserQuery {
  file: string;
  /** Ready to stand in brackets, and to run from any folder. */
  text: string;
  /** Those that it reads. */
  tables: string[];
  variables: string[];
  files: string[];
  /** What else its rows depend on. */
  settings: Record<string, Json>;
}

type Parse = { error: false; statements: Node[] } | { error: true; error_message: string; position?: string };

export const refusal = (file: string, problem: string): TracecastError =>
  new TracecastError("usage", `${file} ${problem}`);

async function parse(db: Database, text: string): Promise<Parse> {
  const result = await db.runAndReadAll(
    "SELECT json_serialize_sql($1::VARCHAR, skip_null := true)::VARCHAR",
    [text],
  );
  return JSON.parse(String(result.getRows()[0]![0]));
}

/** Reads a user's file, which has to hold one SELECT. */
export async function readUserQuery(db: Database, file: string): Promise<UserQuery> {
  let text: string;
  try {
    text = new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(file)).replaceAll("\r\n", "\n");
  } catch (error) {
    throw refusal(file, `cannot be read: ${messageOf(error)}.`);
  }
  const { tables, files, variables, hidden, readsClock } = referencesOf(
    onlyStatement(file, text, await parse(db, text)),
  );
  if (hidden[0]) {
    throw refusal(
      file,
      `hides what it reads in ${hidden[0]}(), so nothing could tell when to run it again. Name a table after FROM, and a file or a setting in quotes.`,
    );
  }
  const placed = files.map((each) => ({ ...each, pattern: placeBeside(file, each.pattern) }));
  const files_read = await digestsOf(db, file, placed);
  return {
    file,
    text: await withoutSemicolon(db, withPatterns(text, placed)),
    tables: [...tables],
    variables,
    files: Object.keys(files_read).map((name) => join(dirname(file), name)),
    settings: {
      ...(placed.length > 0 && { files_read }),
      ...(readsClock && { now: new Date().toISOString() }),
    },
  };
}

function onlyStatement(file: string, text: string, parsed: Parse): Node {
  if (!parsed.error) {
    if (parsed.statements.length === 1) return parsed.statements[0]!;
    throw refusal(file, `holds ${parsed.statements.length} statements. Expected one SELECT.`);
  }
  if (parsed.position === undefined && parsed.error_message.includes("Only SELECT"))
    throw refusal(
      file,
      "has to hold one SELECT and nothing else. In a PIVOT, list the values: ON column IN (...).",
    );
  const line = text.slice(0, Number(parsed.position ?? 0)).split("\n").length;
  throw refusal(file, `is not valid SQL: line ${line}, ${parsed.error_message}.`);
}

function placeBeside(file: string, pattern: string): string {
  if (/^\w+:\/\//.test(pattern))
    throw refusal(file, `reads ${pattern}. Download it first, and name the file.`);
  return isAbsolute(pattern) || pattern.startsWith("~/")
    ? pattern
    : join(literalPattern(dirname(file)), pattern);
}

function withPatterns(text: string, files: FileReference[]): string {
  let bytes = Buffer.from(text);
  for (const { pattern, start, length } of files.toSorted((a, b) => b.start - a.start)) {
    const name =
      /^(['"])(?:\1\1|(?!\1).)*\1/s.exec(bytes.subarray(start, start + length).toString())?.[0] ?? "";
    const rest = bytes.subarray(start + (Buffer.byteLength(name) || length));
    bytes = Buffer.concat([bytes.subarray(0, start), Buffer.from(quotedString(pattern)), rest]);
  }
  return bytes.toString();
}

/** One in a string or a comment ends no statement. */
async function withoutSemicolon(db: Database, text: string): Promise<string> {
  const count = (parsed: Parse): number => (parsed.error ? -1 : parsed.statements.length);
  for (const { index } of text.matchAll(/;/g)) {
    const [before, after] = [text.slice(0, index), text.slice(index)];
    if (count(await parse(db, before)) === 1 && count(await parse(db, after)) === 0) return `${before}\n`;
  }
  return text;
}

async function digestsOf(
  db: Database,
  file: string,
  files: FileReference[],
): Promise<Record<string, string>> {
  const digests: Record<string, string> = {};
  for (const { pattern } of files) {
    await setVariables(db, { pattern });
    const rows = await readRows<{ filename: string; digest: string }>(
      db,
      readSql(db, "user-sql/read_files.sql"),
    );
    if (rows.length === 0) throw refusal(file, `reads ${pattern}, and there is no such file.`);
    for (const { filename, digest } of rows) digests[relative(dirname(file), filename)] = digest;
  }
  return digests;
}
