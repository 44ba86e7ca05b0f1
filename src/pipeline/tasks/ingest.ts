import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf, TracecastError } from "../../errors.js";
import type { Assignment, Outcome, Task } from "../../runner/stage.js";
import { firstRowFields } from "../../sources/lines.js";
import { inPieces } from "../../sources/pieces.js";
import { collectRejects, MOST_ERRORS } from "../../sources/rejects.js";
import { type Decoder, unpack } from "../../sources/unpack.js";
import { literalPattern, readRows, readSql, setVariables } from "../../tables/database.js";
import { withUnitDatabase, writeDatasets } from "./unit-database.js";

/** Of the pieces of a file that have been read. */
interface Progress {
  pieces: number;
  /** By dataset. `source` counts the file's own. */
  rows: Record<string, number>;
}

/**
 * Reduces one raw file to its datasets, in pieces if the unit limits their size. The query `read` parses each into the
 * table `raw`, which the other queries share. A unit without a source reads an empty file, which gives typed, empty datasets.
 */
export async function ingest(assignment: Assignment, decode?: Decoder): Promise<Outcome> {
  const { source, settings, limits } = assignment.unit;
  const file = join(assignment.scratch, "raw.csv");
  const progress: Progress = { pieces: 0, rows: {} };
  const reduce = async (linesBefore: number): Promise<void> => {
    for (const [name, count] of Object.entries(await reducePiece(assignment, file, linesBefore, progress))) {
      progress.rows[name] = (progress.rows[name] ?? 0) + count;
    }
    progress.pieces++;
  };
  if (!source) {
    writeFileSync(file, "");
    await reduce(0);
    return { rows: progress.rows, notices: [String(settings.notice)] };
  }
  const { piece_mb, unpacked_gb } = limits!;
  const target = piece_mb ? inPieces(file, Math.ceil(piece_mb * 1e6), reduce) : file;
  const sourceDigest = await unpack(source, target, { decode, maxGb: unpacked_gb!, hasLines: true });
  if (!piece_mb) await reduce(0);
  return { sourceDigest, rows: progress.rows, notices: [] };
}

function reducePiece(
  assignment: Assignment,
  file: string,
  linesBefore: number,
  before: Progress,
): Promise<Record<string, number>> {
  const { source, queries, settings, limits } = assignment.unit;
  const { macros, ...datasets } = queries;
  // One thread reads rows in order, which breaks ties in time and makes floating-point sums repeatable.
  return withUnitDatabase({ ...assignment, threads: 1 }, async (db) => {
    await setVariables(db, {
      path: literalPattern(file),
      first_row_fields: await firstRowFields(file),
      most_errors: MOST_ERRORS,
    });
    if (macros) await db.run(readSql(macros));
    if (queries.read_numbers) await db.run(`CREATE VIEW numbers AS\n${readSql(queries.read_numbers)}`);
    await db.run(`CREATE TABLE raw AS\n${readSql(queries.read!)}`).catch((error: unknown) => {
      if (!/^(Invalid Input|Conversion) Error/.test(messageOf(error))) throw error;
      const cause = messageOf(error).split("\n")[0];
      throw new TracecastError("input", `${source} cannot be read as ${settings.table}: ${cause}`);
    });
    // A reader that sums as it goes says how many lines each of its rows stands for.
    const isSummed = (await db.run("FROM raw LIMIT 0")).columnNames().includes("lines");
    const [parsed] = await readRows<{ rows: number }>(
      db,
      `SELECT coalesce(sum(${isSummed ? "lines" : "1"}), 0)::DOUBLE AS rows FROM raw`,
    );
    const sourceRows = await collectRejects(db, {
      source: source!,
      text: { file, linesAbove: 0 },
      judged: "raw",
      rows: parsed!.rows,
      maxRejects: limits!.max_reject_share!,
      before: { lines: linesBefore, rows: before.rows.source ?? 0, rejects: before.rows.file_rejects ?? 0 },
    });
    // Gone before the system writes it to disk, with luck.
    rmSync(file);
    await db.run("DELETE FROM raw WHERE problem IS NOT NULL");
    return { source: sourceRows, ...(await writeDatasets(db, datasets, assignment, before.pieces)) };
  });
}

export const perform: Task = (assignment) => ingest(assignment);
