import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf, TracecastError } from "../../errors.js";
import type { Assignment, Outcome, Task } from "../../runner/stage.js";
import { describeMalformed, firstRowFields, type MalformedRow } from "../../sources/lines.js";
import { type Decoder, unpack } from "../../sources/unpack.js";
import { literalPattern, readRows, readSql, setVariables } from "../../tables/database.js";
import { withUnitDatabase, writeDatasets } from "./unit-database.js";

/**
 * Reduces one raw file to its datasets. The query `read` parses it into the table `raw`, which the
 * other queries share. A unit without a source reads an empty file, which gives typed, empty datasets.
 */
export async function ingest(assignment: Assignment, decode?: Decoder): Promise<Outcome> {
  const { source, queries, settings } = assignment.unit;
  const { macros, read, malformed, ...datasets } = queries;
  const file = join(assignment.scratch, "raw.csv");
  if (!source) writeFileSync(file, "");
  const sourceDigest = source && (await unpack(source, file, decode));

  // One thread reads rows in order, which breaks ties in time and makes floating-point sums repeatable.
  await withUnitDatabase({ ...assignment, threads: 1 }, async (db) => {
    await setVariables(db, { path: literalPattern(file), first_row_fields: await firstRowFields(file) });
    if (macros) await db.run(readSql(macros));
    await db.run(`CREATE TEMP TABLE raw AS\n${readSql(read!)}`).catch((error: unknown) => {
      if (!/^(Invalid Input|Conversion) Error/.test(messageOf(error))) throw error;
      const cause = messageOf(error).split("\n")[0];
      throw new TracecastError("input", `${source} cannot be read as ${settings.table}: ${cause}`);
    });
    const [row] = await readRows<MalformedRow>(db, readSql(malformed!));
    if (row) {
      throw new TracecastError(
        "input",
        `${source}, ${await describeMalformed(file, row)}. Mend or remove it.`,
      );
    }
    await writeDatasets(db, datasets, assignment.folder);
  });
  return { sourceDigest, notices: source ? [] : [String(settings.notice)] };
}

export const perform: Task = (assignment) => ingest(assignment);
