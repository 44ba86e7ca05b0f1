import { type RecordBatch, Table } from "apache-arrow";
import { type History, versionedHistory } from "../../models/history.js";
import { readBatches } from "../../tables/arrow.js";
import { type Database, readSql } from "../../tables/database.js";

async function readTable(db: Database, path: string): Promise<Table> {
  const batches: RecordBatch[] = [];
  for await (const batch of readBatches(db, readSql(path))) batches.push(batch);
  return new Table(batches);
}

/** Brings a series out of DuckDB as Arrow record batches, as it stood at its last complete bucket. */
export async function readHistory(
  db: Database,
  versionsQuery: string,
  calendarQuery: string,
): Promise<History> {
  const versions = await readTable(db, versionsQuery);
  const calendar = await readTable(db, calendarQuery);
  const position: Int32Array = versions.getChild("position")!.toArray();
  return versionedHistory(
    { position, knownFrom: versions.getChild("known_from")!.toArray(), y: versions.getChild("y")!.toArray() },
    calendar.getChild("hour_of_week")!.toArray(),
    position.reduce((last, next) => Math.max(last, next)) + 1,
  );
}
