import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { TracecastError } from "../errors.js";

/** The Parquet files of each table in an output folder. */
export function publishedTables(out: string): Record<string, string[]> {
  const root = join(out, "tables");
  if (!existsSync(root)) {
    throw new TracecastError(
      "usage",
      `${out} has no tables. Run a pipeline first, or name its folder with --out.`,
    );
  }
  const tables = readdirSync(root, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }): [string, string[]] => {
      const files = readdirSync(join(root, name)).filter((file) => file.endsWith(".parquet"));
      return [name, files.sort().map((file) => join(root, name, file))];
    });
  return Object.fromEntries(tables.filter(([, files]) => files.length > 0));
}
