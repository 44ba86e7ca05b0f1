import { join } from "node:path";
import { messageOf } from "../../errors.js";
import type { Task } from "../../runner/stage.js";
import type { Mapping } from "../../sources/match-columns.js";
import { isParquet, unreadable } from "../../sources/open-file.js";
import { openTable, type UserTable } from "../../sources/open-table.js";
import { runReader } from "../../sources/reader.js";
import type { LayoutName } from "../../sources/table-layouts.js";
import { unpack } from "../../sources/unpack.js";
import { withUnitDatabase, writeDatasets } from "./unit-database.js";

/** Parquet is read as the queries run, so a damaged page shows only then. */
const DAMAGE = /^Invalid( Input)? Error|TProtocolException|decompression fail/i;

/** Opens one file of a user's table, and writes the datasets that the queries make of it. */
export const perform: Task = async (assignment) => {
  const { queries, settings, limits } = assignment.unit;
  const source = assignment.unit.source!;
  const table: UserTable = {
    source,
    file: join(assignment.scratch, "raw"),
    layouts: settings.layouts as LayoutName[],
    mapping: settings["source.columns"] as Mapping,
    stem: String(settings.file_machine),
  };
  const sourceDigest = await unpack(source, table.file, {
    maxGb: limits!.unpacked_gb!,
    hasLines: !isParquet(source),
  });

  return withUnitDatabase(assignment, async (db) => {
    const { layout, text, faults } = await openTable(db, table);
    const reading = {
      source,
      text,
      faults,
      rowsIn: "file_rows",
      maxRejects: limits!.max_reject_share!,
      isKept: !layout.isStreamed,
    };
    const { rows, notices } = await runReader(db, layout.reader, reading);
    return {
      sourceDigest,
      notices,
      rows: { source: rows, ...(await writeDatasets(db, queries, assignment)) },
    };
  }).catch((error: unknown) => {
    throw isParquet(source) && DAMAGE.test(messageOf(error)) ? unreadable(table, error) : error;
  });
};
