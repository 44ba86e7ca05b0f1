import { expect, test } from "vitest";
import { queryRows } from "#dist/tables/database.js";
import { namedInputs } from "#dist/tables/named-inputs.js";
import { writeText } from "../support/series-table.js";

test("a variable that nobody set is an error, and one that is set to null is not", async () => {
  const file = writeText("SELECT getvariable('labels.multiplyer') AS value", "typo.sql");
  await expect(queryRows(file, { variables: { labels: { multiplier: 2 } } })).rejects.toThrow(
    "variable labels.multiplyer",
  );
  expect(await queryRows(file, { variables: { labels: { multiplyer: null } } })).toEqual([{ value: null }]);
});

test("a query's inputs are the tables that it reads, not the words that it holds", async () => {
  const file = writeText(
    "-- Not users.\nWITH a AS (FROM jobs) SELECT 1 AS tasks FROM a JOIN coverage USING (id)",
    "q.sql",
  );
  const datasets = { jobs: [], users: [], tasks: [], coverage: [] };
  expect(Object.keys(await namedInputs([{ kind: "table", name: "q", file }], datasets))).toEqual([
    "jobs",
    "coverage",
  ]);
});

test("a variable keeps its text and its number, whatever they hold", async () => {
  const file = writeText(
    "SELECT getvariable('text') AS text, getvariable('list') AS list, getvariable('share') AS share",
    "q.sql",
  );
  const text = "'; DROP TABLE x; -- \\ \0 $1 é";
  const variables = { text, list: [text, "a,b"], share: 0.1 + 0.2 };
  expect(await queryRows(file, { variables })).toEqual([variables]);
});
