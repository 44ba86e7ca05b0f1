import { expect, test } from "vitest";
import { readRows, withDatabase } from "#dist/tables/database.js";
import { tempFolder } from "../support/tracecast.js";

test("one use of DuckDB leaves nothing for the next", async () => {
  await withDatabase({ variables: { a: { b: 1 } } }, async (db) => {
    await db.run("CREATE TABLE t (i INTEGER); CREATE TEMP TABLE u (i INTEGER); CREATE MACRO m() AS 1");
    expect(await readRows(db, `SELECT getvariable('a.b') AS b`)).toEqual([{ b: 1 }]);
  });
  await withDatabase({}, async (db) => {
    expect(await readRows(db, `SELECT getvariable('a.b') AS b, count(*) AS n FROM duckdb_tables()`)).toEqual([
      { b: null, n: 0n },
    ]);
    await expect(db.run("SELECT m()")).rejects.toThrow("does not exist");
  });
});

test("each use spills into its own folder", async () => {
  for (const scratch of [tempFolder(), tempFolder()]) {
    await withDatabase({ scratch, threads: 1 }, async (db) => {
      await db.run(
        "SET memory_limit = '20MB'; CREATE TEMP TABLE t AS SELECT hash(range) FROM range(4000000)",
      );
      expect((await readRows(db, "SELECT path FROM duckdb_temporary_files()"))[0].path).toContain(scratch);
    });
  }
});
