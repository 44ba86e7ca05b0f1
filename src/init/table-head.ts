import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { headLines } from "../files/file-head.js";
import type { TableHead } from "../formats/format.js";
import { FORMATS } from "../formats/list.js";
import { isParquet, openFile } from "../formats/reading/open-file.js";
import { readRows, withDatabase } from "../tables/database.js";

/** What the user has said of the source, as the keys under `source`. */
export interface Stated {
  format?: string;
  encoding?: string;
  header?: string[] | string;
  columns?: object | string;
}

const ROWS = 500;

/** The names and first cells of a file, if it is a table with a header. */
export async function tableHead(
  source: string,
  stated: Stated,
): Promise<Omit<TableHead, "hasSiblings"> | undefined> {
  const folder = await mkdtemp(join(tmpdir(), "tracecast-init-"));
  const file = isParquet(source) ? source : join(folder, "head");
  const header = typeof stated.header === "string" ? stated.header.split(",") : stated.header;
  const isHeader = (line: string): boolean => FORMATS.some(({ init }) => init.isHeader?.(line));
  try {
    const lines = file === source ? [] : headLines(source, stated.encoding);
    // The last line of a long file's head is cut short.
    if (file !== source)
      await writeFile(file, `${lines.slice(0, lines.length > 20 ? -1 : undefined).join("\n")}\n`);
    return await withDatabase({}, async (db) => {
      const { names, fields } = await openFile(db, { source, file, header }, isHeader);
      const texts = fields.map((field) => `trim(${field}::VARCHAR)`);
      const rows = await readRows<{ cells: (string | null)[] }>(
        db,
        `SELECT [${texts}] AS cells FROM file_rows LIMIT ${ROWS}`,
      );
      const cells = new Map(
        names.map((name, place) => [name, rows.flatMap((row) => row.cells[place] || [])]),
      );
      const mapping = typeof stated.columns === "object" ? (stated.columns as Record<string, string>) : {};
      const isData =
        names.filter((name) => /^[-\d.: T/]+$/.test(name)).length >= names.length / 3 && /\d/.test(names[0]!);
      return names.length < 2 || (isData && !header) ? undefined : { names, cells, mapping };
    }).catch(() => undefined);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
