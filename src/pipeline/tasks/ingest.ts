import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf, TracecastError } from "../../errors.js";
import type { Assignment, Outcome, Task } from "../../runner/stage.js";
import { firstRowFields } from "../../sources/lines.js";
import { collectRejects, MOST_ERRORS } from "../../sources/rejects.js";
import { type Decoder, unpack } from "../../sources/unpack.js";
import { literalPattern, readRows, readSql, setVariables } from "../../tables/database.js";
import { withUnitDatabase, writeDatasets } from "./unit-database.js";

/**
 * Reduces one raw file to its datasets. The query `read` parses it into the table `raw`, which the
 * other queries share. A unit without a source reads an empty file, which gives typed, empty datasets.
 */
export async function ingest(assignment: Assignment, decode?: Decoder): Promise<Outcome> {
  const { source, queries, settings, limits } = assignment.unit;
  const { macros, ...datasets } = queries;
  const file = join(assignment.scratch, "raw.csv");
  if (!source) writeFileSync(file, "");
  const sourceDigest =
    source && (await unpack(source, file, { decode, maxGb: limits!.unpacked_gb!, hasLines: true }));

  // One thread reads rows in order, which breaks ties in time and makes floating-point sums repeatable.
  const rows = await withUnitDatabase({ ...assignment, threads: 1 }, async (db) => {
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
      text: { file, linesAbove: 0, unparsedSql: queries.read_unparsed! },
      judged: "raw",
      rows: parsed!.rows,
      maxRejects: limits!.max_rejects!,
    });
    // Gone before the system writes it to disk, with luck.
    rmSync(file);
    await db.run("DELETE FROM raw WHERE problem IS NOT NULL");
    return { source: sourceRows, ...(await writeDatasets(db, datasets, assignment.folder)) };
  });
  return { sourceDigest, rows, notices: source ? [] : [String(settings.notice)] };
}

export const perform: Task = (assignment) => ingest(assignment);
