import {
  type DuckDBDataChunk,
  type DuckDBResult,
  type DuckDBTimestampValue,
  type DuckDBType,
  DuckDBTypeId,
  JSDuckDBValueConverter,
} from "@duckdb/node-api";
import bindings from "@duckdb/node-bindings";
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

/** DuckDB lays out numbers and their nulls as Arrow does, so millions of them pass as they are. */
function copiedData(
  type: Float64 | Int32,
  index: number,
  { chunk, rowCount: length }: DuckDBDataChunk,
): Data {
  const vector = bindings.data_chunk_get_vector(chunk, index);
  const bytes = new Uint8Array(bindings.vector_get_data(vector, length * type.ArrayType.BYTES_PER_ELEMENT));
  const validity = bindings.vector_get_validity(vector, 8 * Math.ceil(length / 64));
  const nulls = validity && { nullBitmap: new Uint8Array(validity), nullCount: -1 };
  return makeData({ type: type as Float64, length, data: new type.ArrayType(bytes.buffer), ...nulls });
}

function columnData(name: string, type: DuckDBType, index: number, chunk?: DuckDBDataChunk): Data {
  const arrow = arrowType(name, type);
  if (chunk && [DuckDBTypeId.DOUBLE, DuckDBTypeId.INTEGER].includes(type.typeId))
    return copiedData(arrow as Float64 | Int32, index, chunk);
  const values = chunk?.getColumnValues(index) ?? [];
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
  for (let row = 0, first = 0; row < numbers.length; row++) {
    if (numbers[row + 1] === numbers[row]) continue;
    spans.set(numbers[row]!, [first, row + 1]);
    first = row + 1;
  }
  return (number) => (spans.has(number) ? table.slice(...spans.get(number)!) : undefined);
}

/** The columns of some rows by name, each as one array. They are empty without rows. */
export const columnsOf =
  (rows?: Table) =>
  (name: string): ArrayLike<number> =>
    rows?.getChild(name)?.toArray() ?? [];
