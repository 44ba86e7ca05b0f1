import { DuckDBDataChunk, type DuckDBType, type DuckDBValue } from "@duckdb/node-api";
import type { Database } from "./database.js";

const CHUNK_ROWS = 2048;

/** Creates a table and fills it with rows, whose values are in the order of `columns`. */
export async function createTable(
  db: Database,
  name: string,
  columns: Record<string, DuckDBType>,
  rows: DuckDBValue[][],
): Promise<void> {
  const definitions = Object.entries(columns).map(([column, type]) => `${column} ${type}`);
  await db.run(`CREATE TABLE ${name} (${definitions.join(", ")})`);
  const appender = await db.createAppender(name);
  for (let first = 0; first < rows.length; first += CHUNK_ROWS) {
    const chunk = DuckDBDataChunk.create(Object.values(columns));
    chunk.setRows(rows.slice(first, first + CHUNK_ROWS));
    appender.appendDataChunk(chunk);
  }
  appender.closeSync();
}
