import { join } from "node:path";
import { messageOf } from "../../errors.js";
import type { Task } from "../../runner/stage.js";
import { openTable, type UserTable, unreadable } from "../../sources/open-table.js";
import { collectRejects } from "../../sources/rejects.js";
import { isParquet, type LayoutName, TABLE_LAYOUTS } from "../../sources/table-layouts.js";
import { unpack } from "../../sources/unpack.js";
import { readSql } from "../../tables/database.js";
import { withUnitDatabase, writeDatasets } from "./unit-database.js";

/** Parquet is read as the queries run, so a damaged page shows only then. */
const DAMAGE = /^Invalid( Input)? Error|TProtocolException|decompression fail/i;

/**
 * Opens one file of a user's long table as `raw`, and writes the datasets that the queries make of it.
 * With `read_samples`, a row that it finds a problem in counts as malformed.
 */
export const perform: Task = async (assignment) => {
  const { source, queries, settings, limits } = assignment.unit;
  const table: UserTable = {
    source: source!,
    file: join(assignment.scratch, "raw"),
    columns: TABLE_LAYOUTS[settings.layout as LayoutName],
    queries,
  };
  const sourceDigest = await unpack(table.source, table.file, {
    maxGb: limits!.unpacked_gb!,
    hasLines: !isParquet(table.source),
  });

  const rows = await withUnitDatabase(assignment, async (db) => {
    const opened = await openTable(db, table);
    if (queries.read_samples) await db.run(`CREATE VIEW samples AS\n${readSql(queries.read_samples)}`);
    const sourceRows = await collectRejects(db, {
      ...opened,
      source: table.source,
      judged: queries.read_samples && "samples",
      maxRejects: limits!.max_rejects!,
    });
    return { source: sourceRows, ...(await writeDatasets(db, queries, assignment.folder)) };
  }).catch((error: unknown) => {
    throw isParquet(table.source) && DAMAGE.test(messageOf(error)) ? unreadable(table, error) : error;
  });
  return { sourceDigest, rows };
};
