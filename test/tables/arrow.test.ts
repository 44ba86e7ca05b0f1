import { Table } from "apache-arrow";
import { expect, test } from "vitest";
import { readBatches } from "#dist/tables/arrow.js";
import { withDatabase } from "#dist/tables/database.js";

test("a result becomes record batches that keep nulls, instants and 64-bit ids", async () => {
  const sql = `
    SELECT 9223372036854775807 - i AS id, nullif(i, 1) / 2 AS y, i % 2 = 0 AS even, 'é' || i AS name,
      TIMESTAMPTZ '2011-05-01 23:00:00+00' AS ds
    FROM range(5000) AS numbers (i)`;
  const batches = [];
  await withDatabase({}, async (db) => {
    for await (const batch of readBatches(db, sql)) batches.push(batch);
  });
  const table = new Table(batches);
  expect(batches.length).toBeGreaterThan(1);
  expect(table.numRows).toBe(5000);
  expect(table.get(1).toJSON()).toEqual({
    id: 2n ** 63n - 2n,
    y: null,
    even: false,
    name: "é1",
    ds: Date.parse("2011-05-01T23:00Z"),
  });
  expect(table.get(4999).y).toBe(2499.5);
});
