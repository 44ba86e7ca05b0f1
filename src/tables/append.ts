import type { DuckDBType, DuckDBValue } from "@duckdb/node-api";
import type { Database } from "./database.js";
import { DuckDBDataChunk } from "./duckdb.js";

const CHUNK_ROWS = 2048;

/** Creates a table and fills it with rows, whose values are in the order of `columns`. */
export async function createTable(
  db: Database,
  name: string,
  columns: Record<string, DuckDBType>,
  rows: Iterable<DuckDBValue[]>,
): Promise<void> {
  const definitions = Object.entries(columns).map(([column, type]) => `${column} ${type}`);
  await db.run(`CREATE TABLE ${name} (${definitions.join(", ")})`);
  const appender = await db.createAppender(name);
  const pending: DuckDBValue[][] = [];
  const flush = (): void => {
    const chunk = DuckDBDataChunk.create(Object.values(columns));
    chunk.setRows(pending.splice(0));
    appender.appendDataChunk(chunk);
  };
  for (const row of rows) if (pending.push(row) === CHUNK_ROWS) flush();
  if (pending.length > 0) flush();
  appender.closeSync();
}
