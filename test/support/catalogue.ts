import { expect } from "vitest";
import { describeTable } from "#dist/pipeline/catalogue.js";
import { readRows, withDatabase } from "#dist/tables/database.js";
import { resultTables } from "./tracecast.js";

/** Every table that is not intermediate has the catalogue's columns, says so in its metadata, and is compressed with zstd. */
export function expectDescribed(out) {
  return withDatabase({}, async (db) => {
    for (const [table, [file]] of Object.entries(resultTables(out))) {
      await db.run("SET VARIABLE file = $1", [file]);
      const [found] = await readRows(
        db,
        `SELECT (SELECT list(column_name) FROM (DESCRIBE FROM read_parquet(getvariable('file')))) AS columns,
           (SELECT decode(value) FROM parquet_kv_metadata(getvariable('file')) WHERE key = 'tracecast') AS description,
           (SELECT count(*) FROM parquet_metadata(getvariable('file')) WHERE compression <> 'ZSTD')::INTEGER AS not_zstd`,
      );
      const columns = Object.keys(describeTable(table)?.columns ?? {});
      expect({ ...found, description: Object.keys(JSON.parse(found.description).columns) }, table).toEqual({
        columns,
        description: columns,
        not_zstd: 0,
      });
    }
  });
}
