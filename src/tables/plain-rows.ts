import {
  type DuckDBResult,
  DuckDBTimestampTZValue,
  DuckDBTypeId,
  type DuckDBValueConverter,
  type Json,
  JsonDuckDBValueConverter,
} from "@duckdb/node-api";

// The library prints instants in the machine's zone unless told otherwise.
DuckDBTimestampTZValue.timezoneOffsetInMinutes = 0;

/** A number where JavaScript holds it exactly, and its digits as text where it does not. */
const toPlain: DuckDBValueConverter<Json> = (value, type, converter) => {
  if (value !== null && type.typeId === DuckDBTypeId.INTERVAL) return String(value);
  const plain = JsonDuckDBValueConverter(value, type, converter);
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : plain;
  if (value === null || type.typeId !== DuckDBTypeId.DECIMAL) return plain;
  return String(Number(plain)) ===
    String(plain)
      .replace(/(\.\d*?)0*$/, "$1")
      .replace(/\.$/, "")
    ? Number(plain)
    : plain;
};

/** Streams a result as JSON values, a chunk of rows at a time. */
export async function* plainRows(result: DuckDBResult): AsyncGenerator<Json[][]> {
  for await (const chunk of result) yield chunk.convertRows(toPlain);
}
