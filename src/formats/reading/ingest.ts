// Reduces one raw file to its datasets. Its queries come in two turns: those before the first table or notice make
// `parsed_rows`, with each row's `ordinal` and any `problem`, and the others read that once the problems are counted.

import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../../errors.js";
import { firstRowFields } from "../../files/lines.js";
import { inPieces } from "../../files/pieces.js";
import { type Decoder, unpack } from "../../files/unpack.js";
import type { Assignment, Outcome, Task } from "../../runner/unit.js";
import { runQueries, withUnitDatabase } from "../../stages/run-queries.js";
import { type Database, literalPattern, readRows, setVariables } from "../../tables/database.js";
import type { Query } from "../../tables/query.js";
import { isParquet, type OpenFile, unreadable } from "./open-file.js";
import { collectRejects, MOST_ERRORS, type ParsedFile } from "./rejects.js";

export interface Opened extends Pick<OpenFile, "text" | "faults"> {
  /** The relation with a row for each of the file's, or with the number of `lines` that each of its rows stands for. */
  rowsIn: string;
  /** Those that the file itself called for, to run before the unit's. */
  queries?: Query[];
}

export type Opener = (db: Database, file: string, assignment: Assignment) => Promise<Opened>;

/** By the unit's setting `opened_as`: how its SQL reads the file at the variable `path`. */
const OPENERS: Record<string, Opener> = {
  lines: async (_, file) => ({ rowsIn: "lines", text: { file, linesAbove: 0 } }),
  document: async () => ({ rowsIn: "parsed_rows" }),
  async csv(db, file) {
    await setVariables(db, { first_row_fields: await firstRowFields(file) });
    return { rowsIn: "parsed_rows", text: { file, linesAbove: 0 } };
  },
};

/** DuckDB's complaints about a file's content. Parquet is read as the queries run, so a damaged page shows only then. */
const DAMAGE = /^(Invalid( Input)?|Conversion) Error|TProtocolException|decompression fail/i;

/** In pieces, if the unit limits their size. A unit without a source reads an empty file, which gives typed, empty datasets. */
export async function ingest(
  assignment: Assignment,
  { decode, open }: { decode?: Decoder; open?: Opener } = {},
): Promise<Outcome> {
  const { source, settings, limits } = assignment.unit;
  const file = join(assignment.scratch, "raw");
  const rows: Record<string, number> = {};
  const notices = source ? [] : [String(settings.notice)];
  let pieces = 0;

  async function reduce(lines: number): Promise<void> {
    const before = { lines, rows: rows.source ?? 0, rejects: rows.file_rejects ?? 0 };
    // One thread reads rows in order, which breaks ties in time and makes floating-point sums repeatable.
    const made = await withUnitDatabase(open ? assignment : { ...assignment, threads: 1 }, async (db) => {
      await setVariables(db, { path: literalPattern(file), most_errors: MOST_ERRORS, separator: null });
      const opened = await (open ?? OPENERS[String(settings.opened_as)]!)(db, file, assignment);
      return reduceRows(db, assignment, opened, { before, piece: pieces++, file });
    }).catch((error: unknown) => {
      throw DAMAGE.test(messageOf(error)) ? unreadable({ source: source!, file }, error) : error;
    });
    for (const [name, count] of Object.entries(made.rows)) rows[name] = (rows[name] ?? 0) + count;
    notices.push(...made.notices);
  }

  const { piece_mb, unpacked_gb } = limits!;
  const target = source && piece_mb ? inPieces(file, Math.ceil(piece_mb * 1e6), reduce) : file;
  const hasLines = settings.opened_as !== "document" && !isParquet(source ?? "");
  if (!source) writeFileSync(file, "");
  const sourceDigest = source && (await unpack(source, target, { decode, maxGb: unpacked_gb!, hasLines }));
  if (target === file) await reduce(0);
  return { sourceDigest, rows, notices };
}

export function inTurns(queries: Query[]): [parsing: Query[], reducing: Query[]] {
  const first = queries.findIndex(({ kind }) => kind === "table" || kind === "notice");
  return [queries.slice(0, first), queries.slice(first)];
}

async function reduceRows(
  db: Database,
  assignment: Assignment,
  { rowsIn, text, faults, queries = [] }: Opened,
  { before, piece, file }: { before: ParsedFile["before"]; piece: number; file: string },
): Promise<Required<Pick<Outcome, "rows" | "notices">>> {
  const { source, limits } = assignment.unit;
  const [parsing, reducing] = inTurns(
    [...queries, ...assignment.unit.queries].filter(({ kind }) => kind !== "read"),
  );
  await runQueries(db, assignment, parsing);

  const parsed = parsing.find(({ name }) => name === "parsed_rows");
  const isSummed =
    rowsIn === parsed?.name && (await db.run(`FROM ${rowsIn} LIMIT 0`)).columnNames().includes("lines");
  const [counted] = await readRows<{ rows: number }>(
    db,
    `SELECT coalesce(sum(${isSummed ? "lines" : "1"}), 0)::DOUBLE AS rows FROM ${rowsIn}`,
  );
  const judged =
    parsed && `(SELECT ordinal, problem FROM parsed_rows${faults ? ` UNION ALL ${faults}` : ""})`;
  const maxRejects = limits!.max_reject_share!;
  const rows = await collectRejects(db, {
    source: source!,
    text,
    judged,
    rows: counted!.rows,
    maxRejects,
    before,
  });
  if (parsed?.kind === "temporary") {
    // Gone before the system writes it to disk, with luck.
    rmSync(file);
    await db.run("DELETE FROM parsed_rows WHERE problem IS NOT NULL");
  }
  const made = await runQueries(db, assignment, reducing, piece);
  return { ...made, rows: { source: rows, ...made.rows } };
}

export const perform: Task = (assignment) => ingest(assignment);
