import { join } from "node:path";
import { messageOf, TracecastError } from "../../errors.js";
import type { Task } from "../../runner/stage.js";
import { openTable, type UserTable, unreadable } from "../../sources/open-table.js";
import { isParquet, type LayoutName, TABLE_LAYOUTS } from "../../sources/table-layouts.js";
import { unpack } from "../../sources/unpack.js";
import { readRows, readSql } from "../../tables/database.js";
import { withUnitDatabase, writeDatasets } from "./unit-database.js";

/** Parquet is read as the queries run, so a damaged page shows only then. */
const DAMAGE = /^Invalid( Input)? Error|TProtocolException|decompression fail/i;

/**
 * Opens one file of a user's long table as `raw`, and writes the datasets that the queries make of it.
 * With `read_samples` and `read_problem`, the first row that cannot be read stops the run.
 */
export const perform: Task = async (assignment) => {
  const { source, queries, settings } = assignment.unit;
  const table: UserTable = {
    source: source!,
    file: join(assignment.scratch, "raw"),
    columns: TABLE_LAYOUTS[settings.layout as LayoutName],
    idType: settings.id_type as string,
    queries,
  };
  const sourceDigest = await unpack(table.source, table.file);

  await withUnitDatabase(assignment, async (db) => {
    await openTable(db, table);
    if (queries.read_samples) {
      await db.run(`CREATE VIEW samples AS\n${readSql(queries.read_samples)}`);
      const [row] = await readRows<{ problem: string }>(db, readSql(queries.read_problem!));
      if (row) throw new TracecastError("input", `In ${source}, ${row.problem}.`);
    }
    await writeDatasets(db, queries, assignment.folder);
  }).catch((error: unknown) => {
    throw isParquet(table.source) && DAMAGE.test(messageOf(error)) ? unreadable(table, error) : error;
  });
  return { sourceDigest };
};
