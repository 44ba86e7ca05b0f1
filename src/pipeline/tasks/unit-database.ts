import { join } from "node:path";
import { namedInputs } from "../../runner/datasets.js";
import type { Assignment } from "../../runner/stage.js";
import { createView, type Database, readSql, withDatabase, writeParquet } from "../../tables/database.js";

/** A DuckDB in which the unit's inputs are views and its settings are variables. */
export function withUnitDatabase<T>(assignment: Assignment, use: (db: Database) => Promise<T>): Promise<T> {
  const { unit, inputs, threads, memoryMb, scratch } = assignment;
  return withDatabase({ views: inputs, variables: unit.settings, threads, memoryMb, scratch }, use);
}

/** The same for a task that runs nothing but its queries. A view opens its files, so only those named are made. */
export function withQueryDatabase<T>(assignment: Assignment, use: (db: Database) => Promise<T>): Promise<T> {
  return withUnitDatabase({ ...assignment, inputs: namedInputs(assignment.unit, assignment.inputs) }, use);
}

/**
 * Writes the result of each query as the unit's share of the dataset with that name, for the next to read.
 * A file of CREATE statements is run instead, and names that start with `read` or `audit_` are left to the task.
 * Returns each dataset's number of rows.
 */
export async function writeDatasets(
  db: Database,
  queries: Record<string, string>,
  { unit, folder }: Assignment,
  piece?: number,
): Promise<Record<string, number>> {
  const rows: Record<string, number> = {};
  for (const [name, path] of Object.entries(queries)) {
    if (/^(read|audit_)/.test(name)) continue;
    const sql = readSql(path);
    if (/^CREATE /m.test(sql)) {
      await db.run(sql);
      continue;
    }
    const file = join(folder, `${name}${piece ? `.${String(piece).padStart(6, "0")}` : ""}.parquet`);
    rows[name] = await writeParquet(db, sql, file, unit.descriptions?.[name]);
    await createView(db, name, [file]);
  }
  return rows;
}
