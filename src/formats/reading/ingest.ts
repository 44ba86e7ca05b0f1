// Reduces one raw file to its datasets.

import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../../errors.js";
import { inPieces } from "../../files/pieces.js";
import { type Decoder, unpack } from "../../files/unpack.js";
import type { Assignment, Outcome, Task } from "../../runner/unit.js";
import { runQueries, withUnitDatabase } from "../../stages/run-queries.js";
import type { Explain } from "../../stages/script.js";
import { type Database, literalPattern, readRows, setVariables } from "../../tables/database.js";
import { explainIngest } from "./explain.js";
import { isParquet, unreadable } from "./open-file.js";
import { DROP_PROBLEMS, decoderOf, inTurns, type Opened, type Opener, openerOf } from "./opening.js";
import { collectRejects, MOST_ERRORS, type ParsedFile } from "./rejects.js";

/** DuckDB's complaints about a file's content. Parquet is read as the queries run, so a damaged page shows only then. */
const DAMAGE = /^(Invalid( Input)?|Conversion) Error|TProtocolException|decompression fail/i;

/** In pieces, if the unit limits their size. A unit without a source reads an empty file, which gives typed, empty datasets. */
export async function ingest(
  assignment: Assignment,
  { decode = decoderOf(assignment.unit), open }: { decode?: Decoder; open?: Opener } = {},
): Promise<Outcome> {
  const { source, settings, limits } = assignment.unit;
  const file = join(assignment.scratch, "raw");
  const rows: Record<string, number> = {};
  const notices = source ? [] : [String(settings.notice)];
  const warnings: string[] = [];
  let pieces = 0;

  async function reduce(lines: number): Promise<void> {
    const before = { lines, rows: rows.source ?? 0, rejects: rows.file_rejects ?? 0 };
    // One thread reads rows in order, which breaks ties in time and makes floating-point sums repeatable.
    const made = await withUnitDatabase(open ? assignment : { ...assignment, threads: 1 }, async (db) => {
      await setVariables(db, { path: literalPattern(file), most_errors: MOST_ERRORS, separator: null });
      const opened = await (open ?? openerOf(assignment.unit))(db, file, assignment.unit);
      return reduceRows(db, assignment, opened, { before, piece: pieces++, file });
    }).catch((error: unknown) => {
      throw DAMAGE.test(messageOf(error)) ? unreadable({ source: source!, file }, error) : error;
    });
    for (const [name, count] of Object.entries(made.rows)) rows[name] = (rows[name] ?? 0) + count;
    notices.push(...made.notices);
    warnings.push(...made.warnings);
  }

  const { piece_mb, unpacked_gb } = limits!;
  const target = source && piece_mb ? inPieces(file, Math.ceil(piece_mb * 1e6), reduce) : file;
  const hasLines = settings.opened_as !== "document" && !isParquet(source ?? "");
  if (!source) writeFileSync(file, "");
  const sourceDigest = source && (await unpack(source, target, { decode, maxGb: unpacked_gb!, hasLines }));
  if (target === file) await reduce(0);
  return { sourceDigest, rows, notices, warnings };
}

async function reduceRows(
  db: Database,
  assignment: Assignment,
  { rowsIn, text, faults, queries = [] }: Opened,
  { before, piece, file }: { before: ParsedFile["before"]; piece: number; file: string },
): Promise<Required<Pick<Outcome, "rows" | "notices" | "warnings">>> {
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
    await db.run(DROP_PROBLEMS);
  }
  const made = await runQueries(db, assignment, reducing, piece);
  return { ...made, rows: { source: rows, ...made.rows } };
}

export const perform: Task = (assignment) => ingest(assignment);
export const explain: Explain = (unit) => explainIngest(unit);
