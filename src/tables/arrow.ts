import {
  type DuckDBDataChunk,
  type DuckDBResult,
  type DuckDBTimestampValue,
  type DuckDBType,
  DuckDBTypeId,
  JSDuckDBValueConverter,
} from "@duckdb/node-api";
import {
  Bool,
  type Data,
  type DataType,
  DateDay,
  Field,
  Float32,
  Float64,
  Int32,
  Int64,
  List,
  makeData,
  makeVector,
  RecordBatch,
  Schema,
  Struct,
  Table,
  Timestamp,
  TimestampMicrosecond,
  Uint64,
  Utf8,
  vectorFromArray,
} from "apache-arrow";
import { TracecastError } from "../errors.js";
import type { Database } from "./database.js";

const ARROW_TYPES: Partial<Record<DuckDBTypeId, DataType>> = {
  [DuckDBTypeId.BOOLEAN]: new Bool(),
  [DuckDBTypeId.TINYINT]: new Int32(),
  [DuckDBTypeId.SMALLINT]: new Int32(),
  [DuckDBTypeId.INTEGER]: new Int32(),
  [DuckDBTypeId.BIGINT]: new Int64(),
  [DuckDBTypeId.UBIGINT]: new Uint64(),
  // What `sum` makes of integers. One that does not fit is refused.
  [DuckDBTypeId.HUGEINT]: new Int64(),
  [DuckDBTypeId.FLOAT]: new Float32(),
  [DuckDBTypeId.DOUBLE]: new Float64(),
  [DuckDBTypeId.DECIMAL]: new Float64(),
  [DuckDBTypeId.VARCHAR]: new Utf8(),
  [DuckDBTypeId.DATE]: new DateDay(),
  [DuckDBTypeId.TIMESTAMP]: new TimestampMicrosecond(),
  [DuckDBTypeId.TIMESTAMP_TZ]: new TimestampMicrosecond("UTC"),
};

function arrowType(name: string, type: DuckDBType): DataType {
  if (type.typeId === DuckDBTypeId.LIST && type.valueType.typeId !== DuckDBTypeId.HUGEINT)
    return new List(new Field("item", arrowType(name, type.valueType), true));
  const found = ARROW_TYPES[type.typeId];
  if (found) return found;
  throw new TracecastError(
    "usage",
    `Column ${name} is ${type}, which has no Arrow type here. Cast it, as to VARCHAR.`,
  );
}

function columnData(name: string, type: DuckDBType, index: number, chunk?: DuckDBDataChunk): Data {
  const arrow = arrowType(name, type);
  const values = chunk?.getColumnValues(index) ?? [];
  // Millions of numbers go straight into a buffer, past Arrow's builder.
  if ((type.typeId === DuckDBTypeId.DOUBLE || arrow instanceof Int32) && !values.includes(null)) {
    return makeVector(new (arrow as Float64 | Int32).ArrayType(values as number[])).data[0]!;
  }
  if (arrow instanceof Timestamp) {
    // Arrow's builder takes milliseconds, which would lose the rest.
    const micros = vectorFromArray(
      values.map((value) => (value as DuckDBTimestampValue | null)?.micros ?? null),
      new Int64(),
    );
    const { length, nullCount, nullBitmap, values: data } = micros.data[0]!;
    return makeData({ type: arrow, length, nullCount, nullBitmap, data });
  }
  if (
    type.typeId === DuckDBTypeId.HUGEINT &&
    values.some((value) => value !== null && BigInt.asIntN(64, value as bigint) !== value)
  ) {
    throw new TracecastError(
      "usage",
      `Column ${name} has an integer past 64 bits. Cast it to DOUBLE or VARCHAR.`,
    );
  }
  return vectorFromArray(
    values.map((value) => JSDuckDBValueConverter(value, type, JSDuckDBValueConverter)),
    arrow,
  ).data[0]!;
}

/** Without a chunk, an empty one. */
function batchOf(result: DuckDBResult, chunk?: DuckDBDataChunk): RecordBatch {
  const names = result.deduplicatedColumnNames();
  const children = names.map((name, index) => columnData(name, result.columnType(index), index, chunk));
  const fields = names.map((name, index) => new Field(name, children[index]!.type, true));
  return new RecordBatch(
    new Schema(fields),
    makeData({ type: new Struct(fields), length: chunk?.rowCount ?? 0, children }),
  );
}

/** Streams a query's result as Arrow record batches, one per DuckDB chunk. */
export async function* readBatches(db: Database, sql: string): AsyncGenerator<RecordBatch> {
  const result = await db.stream(sql);
  for await (const chunk of result) yield batchOf(result, chunk);
}

/** A query's whole result. It has its columns even without rows. */
export async function readArrow(db: Database, sql: string): Promise<Table> {
  const result = await db.run(sql);
  const batches: RecordBatch[] = [];
  for await (const chunk of result) batches.push(batchOf(result, chunk));
  return new Table(batches.length > 0 ? batches : [batchOf(result)]);
}

/**
 * Reads a result that is sorted by its integer column `number`. The function returned gives one
 * number's rows, which share memory with the rest.
 */
export async function readNumbered(
  db: Database,
  sql: string,
): Promise<(number: number) => Table | undefined> {
  const table = await readArrow(db, sql);
  const numbers: Int32Array = table.getChild("number")!.toArray();
  const spans = new Map<number, [number, number]>();
  for (const [row, number] of numbers.entries()) spans.set(number, [spans.get(number)?.[0] ?? row, row + 1]);
  return (number) => (spans.has(number) ? table.slice(...spans.get(number)!) : undefined);
}
