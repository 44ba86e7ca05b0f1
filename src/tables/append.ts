import type { DuckDBAppender, DuckDBType, DuckDBValue } from "@duckdb/node-api";
import bindings, { type Vector } from "@duckdb/node-bindings";
import type { Database } from "./database.js";
import { DuckDBDataChunk } from "./duckdb.js";

const CHUNK_ROWS = 2048;

type Column = Int32Array | Float32Array | Float64Array;

/** Creates a table and fills it with rows, whose values are in the order of `columns`. */
export async function createTable(
  db: Database,
  name: string,
  columns: Record<string, DuckDBType>,
  rows: Iterable<DuckDBValue[]>,
): Promise<void> {
  const definitions = Object.entries(columns).map(([column, type]) => `${column} ${type}`);
  await db.run(`CREATE TABLE ${name} (${definitions.join(", ")})`);
  await appendRows(db, name, rows);
}

const typesOf = (appender: DuckDBAppender): DuckDBType[] =>
  Array.from({ length: appender.columnCount }, (_, column) => appender.columnType(column));

export async function appendRows(db: Database, name: string, rows: Iterable<DuckDBValue[]>): Promise<void> {
  const appender = await db.createAppender(name);
  const types = typesOf(appender);
  const pending: DuckDBValue[][] = [];
  const flush = (): void => {
    const chunk = DuckDBDataChunk.create(types);
    chunk.setRows(pending.splice(0));
    appender.appendDataChunk(chunk);
  };
  for (const row of rows) if (pending.push(row) === CHUNK_ROWS) flush();
  if (pending.length > 0) flush();
  appender.closeSync();
}

/** Appends whole columns by copying their memory. The first has a value for each row. One of lists is given as a matrix. */
export async function appendColumns(db: Database, name: string, columns: Column[]): Promise<void> {
  const appender = await db.createAppender(name);
  const types = typesOf(appender);
  const total = columns[0]!.length;
  for (let first = 0; first < total; first += CHUNK_ROWS) {
    const rows = Math.min(CHUNK_ROWS, total - first);
    const chunk = DuckDBDataChunk.create(types, rows);
    for (const [index, column] of columns.entries()) {
      const width = column.length / total;
      const values = column.subarray(first * width, (first + rows) * width);
      const vector = bindings.data_chunk_get_vector(chunk.chunk, index);
      if ("valueType" in types[index]!) copyLists(vector, values, width);
      else copy(vector, values);
    }
    appender.appendDataChunk(chunk);
  }
  appender.closeSync();
}

function copy(vector: Vector, { buffer, byteOffset, byteLength }: ArrayBufferView): void {
  bindings.copy_data_to_vector(vector, 0, buffer as ArrayBuffer, byteOffset, byteLength);
}

/** A vector of lists holds each one's offset and length in its child. */
function copyLists(vector: Vector, values: Column, width: number): void {
  const entries = new BigUint64Array((2 * values.length) / width);
  copy(
    vector,
    entries.map((_, index) => BigInt(index % 2 ? width : (index / 2) * width)),
  );
  bindings.list_vector_reserve(vector, values.length);
  bindings.list_vector_set_size(vector, values.length);
  copy(bindings.list_vector_get_child(vector), values);
}
