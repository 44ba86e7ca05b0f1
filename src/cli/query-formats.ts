import type { Json } from "@duckdb/node-api";
import { asPlainText } from "../tables/formulas.js";
import { formatTable } from "./terminal.js";

type Writer = (columns: string[], chunks: AsyncIterable<Json[][]>) => AsyncGenerator<string>;

const TABLE_ROWS = 1000;

function asText(value: Json): string {
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

/** RFC 4180. An empty text is quoted, which tells it from null. */
function csvField(value: Json): string {
  if (value === null) return "";
  const text = typeof value === "string" ? asPlainText(value) : asText(value);
  return /^$|[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export const QUERY_FORMATS = {
  async *table(columns, chunks) {
    const shown: string[][] = [];
    let total = 0;
    for await (const rows of chunks) {
      total += rows.length;
      for (const row of rows.slice(0, TABLE_ROWS - shown.length)) {
        shown.push(row.map((value) => (value === null ? "NULL" : asText(value))));
      }
    }
    yield `${formatTable(columns, shown).join("\n")}\n`;
    if (total > shown.length) yield `(the first ${shown.length} of ${total} rows; --format csv prints all)\n`;
  },

  async *csv(columns, chunks) {
    yield `${columns.map(csvField).join(",")}\n`;
    for await (const rows of chunks) yield rows.map((row) => `${row.map(csvField).join(",")}\n`).join("");
  },

  async *json(columns, chunks) {
    let separator = "\n";
    yield "[";
    for await (const rows of chunks) {
      const objects = rows.map((row) => Object.fromEntries(columns.map((name, index) => [name, row[index]])));
      yield separator + objects.map((object) => JSON.stringify(object)).join(",\n");
      separator = ",\n";
    }
    yield "\n]\n";
  },
} satisfies Record<string, Writer>;
