import { existsSync, readdirSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { TracecastError } from "../errors.js";

/** The Parquet files of each table in an output folder. */
export function publishedTables(out: string): Record<string, string[]> {
  if (!existsSync(join(out, "tables"))) {
    throw new TracecastError(
      "usage",
      `${out} has no tables. Run a pipeline first, or name its folder with --out.`,
    );
  }
  // Past the links, so that a run that publishes meanwhile cannot mix its tables with these.
  const root = realpathSync(join(out, "tables"));
  const tables = readdirSync(root, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }): [string, string[]] => {
      const files = readdirSync(join(root, name)).filter((file) => file.endsWith(".parquet"));
      // A user's own file beside a table's parts is no part of it.
      const parts = files.filter((file) => /^part-\d+\.parquet$/.test(file));
      return [name, (parts.length > 0 ? parts : files).sort().map((file) => join(root, name, file))];
    });
  return Object.fromEntries(tables.filter(([, files]) => files.length > 0));
}
