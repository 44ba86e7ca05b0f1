import { existsSync, readdirSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { TracecastError } from "../errors.js";

/** A part is named after its content, so a reader that kept the name gets the same rows or none. */
export const partName = (number: number, digest: string): string =>
  `part-${String(number).padStart(5, "0")}-${digest.slice(0, 16)}.parquet`;

/** Format version 1 only numbered them. */
export const isPart = (name: string): boolean => /^part-\d+(-[0-9a-f]{16})?\.parquet$/.test(name);

/** The Parquet files of each table in an output folder, or of those that are wanted. */
export function publishedTables(
  out: string,
  isWanted: (table: string) => boolean = () => true,
): Record<string, string[]> {
  if (!existsSync(join(out, "tables"))) {
    throw new TracecastError(
      "usage",
      `${out} has no tables. Run a pipeline first, or name its folder with --out.`,
    );
  }
  // Past the links, so that a run that publishes meanwhile cannot mix its tables with these.
  const root = realpathSync(join(out, "tables"));
  const tables = readdirSync(root, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && isWanted(entry.name))
    .map(({ name }): [string, string[]] => {
      const files = readdirSync(join(root, name)).filter((file) => file.endsWith(".parquet"));
      // A user's own file beside a table's parts is no part of it.
      const parts = files.filter(isPart);
      return [name, (parts.length > 0 ? parts : files).sort().map((file) => join(root, name, file))];
    });
  return Object.fromEntries(tables.filter(([, files]) => files.length > 0));
}
