import { basename, join, relative } from "node:path";
import type { TableEntry } from "../runner/manifest.js";
import { literalPattern } from "../tables/database.js";
import { quotedIdentifier, quotedString } from "../tables/duckdb.js";

/**
 * The text of `views.sql`, which makes each table of one build a view in any DuckDB. A script cannot learn where it
 * lies, so it names the build: every copy of that has the same rows.
 */
export function viewsScript(out: string, root: string, tables: Record<string, TableEntry>): string {
  const build = relative(out, root);
  const variable = `tracecast_${basename(root).slice(0, 8)}`;
  const [here, there, below] = [".", literalPattern(out), "*"].map((folder) =>
    quotedString(`${folder}/${build}/manifest.json`),
  );
  const statements = Object.entries(tables).flatMap(([table, { intermediate, grain, about }]) => {
    const name = quotedIdentifier(table);
    const folder = `coalesce(getvariable('${variable}'), ${quotedString(literalPattern(out))})`;
    const files = `${folder} || ${quotedString(`/${join(build, "tables", table)}/part-*.parquet`)}`;
    const comment = [intermediate && "Intermediate.", about, grain && `One row per ${grain}.`];
    return [
      `CREATE OR REPLACE VIEW ${name} AS FROM read_parquet(${files}, hive_partitioning = false);`,
      `COMMENT ON VIEW ${name} IS ${quotedString(comment.filter(Boolean).join(" "))};`,
    ];
  });
  return `-- Open with: duckdb -init views.sql
-- The views read the build that this file belongs to, or fail. It is looked for in the working folder, where it was
-- written, and in the folders directly below the working one. Two publications later it is gone: read this file again.
SET VARIABLE ${variable} = (
    SELECT regexp_replace(parse_dirpath(parse_dirpath(parse_dirpath(parse_dirpath(file)))), '[*?\\[]', '[\\0]', 'g')
    FROM (FROM glob(${here}) UNION ALL FROM glob(${there}) UNION ALL FROM glob(${below}))
    LIMIT 1
);
${statements.join("\n")}
`;
}
