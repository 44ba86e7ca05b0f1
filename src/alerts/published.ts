import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Database, withDatabase } from "../tables/database.js";
import { publishedTables } from "../tables/published.js";
import { type Mask, NO_MASK, readMask } from "./pseudonyms.js";

export interface Published {
  db: Database;
  has(table: string): boolean;
  mask: Mask;
}

/** Opens those of these tables that an output folder has, with the pseudonyms of its people if it has any. */
export function withPublished<T>(
  out: string,
  tables: string[],
  variables: object,
  use: (published: Published) => Promise<T>,
): Promise<T> {
  const wanted = [...tables, "pseudonyms"];
  const views = existsSync(join(out, "tables")) ? publishedTables(out, (name) => wanted.includes(name)) : {};
  return withDatabase({ views, variables, threads: 1 }, async (db) =>
    use({ db, has: (table) => table in views, mask: views.pseudonyms ? await readMask(db) : NO_MASK }),
  );
}
