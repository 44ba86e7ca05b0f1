import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DataType, isArrowTable, type Table } from "apache-arrow";
import { TracecastError } from "../errors.js";

export type Rows = Iterable<object> | Table;

/** Gives `use` the rows as a source, and a place for the output. Both are gone afterwards, and no message names them. */
export async function withRows<Result>(
  rows: Rows,
  use: (source: string, out: string) => Promise<Result>,
): Promise<Result> {
  if (typeof rows === "string" || !rows?.[Symbol.iterator])
    throw new TracecastError(
      "usage",
      "forecast takes an Arrow table, or rows such as { unique_id, ds, y }. For a file, use runPipeline.",
    );
  const folder = await mkdtemp(join(tmpdir(), "tracecast-"));
  const source = join(folder, "series.jsonl");
  try {
    await writeFile(source, linesOf(isArrowTable(rows) ? recordsOf(rows) : rows));
    return await use(source, join(folder, "out"));
  } catch (error) {
    if (error instanceof Error) error.message = error.message.replaceAll(source, "The table");
    throw error;
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

function* linesOf(rows: Iterable<object>): Generator<string> {
  let lines = "";
  for (const row of rows) {
    lines += `${JSON.stringify(row, (_, value) => (typeof value === "bigint" ? String(value) : value))}\n`;
    if (lines.length < 1 << 16) continue;
    yield lines;
    lines = "";
  }
  yield lines;
}

/** Arrow gives times as milliseconds. One without a zone is what a clock showed. */
function* recordsOf(table: Table): Generator<object> {
  const times = table.schema.fields.filter(({ type }) => DataType.isTimestamp(type) || DataType.isDate(type));
  const decimals = table.schema.fields.filter(({ type }) => DataType.isDecimal(type));
  for (const row of table) {
    const record = row.toJSON();
    for (const { name, type } of times)
      if (record[name] !== null)
        record[name] = new Date(record[name]).toISOString().replace("Z", type.timezone ? "Z" : "");
    for (const { name, type } of decimals) record[name] &&= record[name].valueOf(type.scale);
    yield record;
  }
}
