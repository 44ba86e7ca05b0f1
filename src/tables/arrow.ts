import { type DuckDBTimestampTZValue, DuckDBTypeId, type DuckDBValue } from "@duckdb/node-api";
import {
  Bool,
  type Data,
  type DataType,
  Float64,
  Int32,
  Int64,
  makeVector,
  RecordBatch,
  Table,
  TimestampMillisecond,
  Utf8,
  vectorFromArray,
} from "apache-arrow";
import type { Database } from "./database.js";

const ARROW_TYPES: Partial<Record<DuckDBTypeId, DataType>> = {
  [DuckDBTypeId.BOOLEAN]: new Bool(),
  [DuckDBTypeId.INTEGER]: new Int32(),
  [DuckDBTypeId.BIGINT]: new Int64(),
  [DuckDBTypeId.DOUBLE]: new Float64(),
  [DuckDBTypeId.VARCHAR]: new Utf8(),
  [DuckDBTypeId.TIMESTAMP_TZ]: new TimestampMillisecond("UTC"),
};

/** Streams a query's result as Arrow record batches, one per DuckDB chunk. */
export async function* readBatches(db: Database, sql: string): AsyncGenerator<RecordBatch> {
  const result = await db.stream(sql);
  const names = result.columnNames();
  for await (const chunk of result) {
    const columns = names.map((name, index): [string, Data] => {
      const typeId = result.columnTypeId(index);
      const type = ARROW_TYPES[typeId];
      if (!type)
        throw new Error(`Column ${name} is ${result.columnType(index)}, which has no Arrow type here.`);
      const values = chunk.getColumnValues(index);
      // Millions of numbers go straight into a buffer, past Arrow's builder.
      if ((type instanceof Float64 || type instanceof Int32) && !values.includes(null)) {
        return [name, makeVector(new type.ArrayType(values as number[])).data[0]!];
      }
      const plain = typeId === DuckDBTypeId.TIMESTAMP_TZ ? values.map(epochMs) : values;
      return [name, vectorFromArray(plain, type).data[0]!];
    });
    yield new RecordBatch(Object.fromEntries(columns));
  }
}

function epochMs(value: DuckDBValue): number | null {
  return value === null ? null : Number((value as DuckDBTimestampTZValue).micros / 1000n);
}

/**
 * Reads a result that is sorted by its integer column `number`. The function returned gives one
 * number's rows, which share memory with the rest.
 */
export async function readNumbered(
  db: Database,
  sql: string,
): Promise<(number: number) => Table | undefined> {
  const batches: RecordBatch[] = [];
  for await (const batch of readBatches(db, sql)) batches.push(batch);
  const table = new Table(batches);
  const numbers: Int32Array = table.getChild("number")?.toArray() ?? new Int32Array();
  const spans = new Map<number, [number, number]>();
  for (const [row, number] of numbers.entries()) spans.set(number, [spans.get(number)?.[0] ?? row, row + 1]);
  return (number) => (spans.has(number) ? table.slice(...spans.get(number)!) : undefined);
}
