import { join } from "node:path";
import { literalPattern } from "../tables/database.js";
import { quotedIdentifier, quotedString } from "../tables/duckdb.js";
import { describeTable } from "./catalogue.js";

/** The text of `views.sql`, which makes each table of an output folder a view in any DuckDB. */
export function viewsScript(out: string, tables: string[]): string {
  const statements = tables.flatMap((table) => {
    const [name, files] = [
      quotedIdentifier(table),
      quotedString(`${literalPattern(join(out, "tables", table))}/part-*.parquet`),
    ];
    return [
      `CREATE OR REPLACE VIEW ${name} AS FROM read_parquet(${files}, hive_partitioning = false);`,
      `COMMENT ON VIEW ${name} IS ${quotedString(`One row per ${describeTable(table)?.grain}.`)};`,
    ];
  });
  return `-- Open with: duckdb -init views.sql\n-- The paths are absolute. After the folder has moved, the next run writes them anew.\n${statements.join("\n")}\n`;
}
