import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Assignment, Outcome, Task } from "../../runner/unit.js";
import { runQueries, withUnitDatabase } from "../../stages/run-queries.js";
import { literalPattern, readRows, readSql, setVariables } from "../../tables/database.js";
import { fileOf, type Query } from "../../tables/query.js";
import { ingest } from "../reading/ingest.js";
import { inTurns } from "../reading/opening.js";
import { collectRejects } from "../reading/rejects.js";
import { loadNumbers } from "./load-numbers.js";

export { explain } from "../reading/ingest.js";

/** Ingests a file of numbers, with the same result as `ingest`. That reads it again if any row is out of the ordinary. */
export const perform: Task = async (assignment) =>
  (assignment.unit.source && (await ingestPlain(assignment))) || ingest(assignment);

function ingestPlain(assignment: Assignment): Promise<Outcome | undefined> {
  const { source, queries, limits } = assignment.unit;
  return withUnitDatabase({ ...assignment, threads: 1 }, async (db) => {
    // The query that DuckDB would read the file with says what its fields are.
    const empty = join(assignment.scratch, "empty.csv");
    writeFileSync(empty, "");
    await setVariables(db, { path: literalPattern(empty), first_row_fields: 0, most_errors: 1 });
    const declared = await db.run(readSql(db, fileOf(queries, "numbers")));
    const fields = declared.columnNames().map((name, index) => ({ name, type: declared.columnType(index) }));

    const sourceDigest = await loadNumbers(db, source!, fields, {
      maxGb: limits!.unpacked_gb!,
      hasLines: true,
    });
    if (!sourceDigest) return undefined;
    // The numbers are a table already, so their parsing need not make another.
    const [parsing, reducing] = inTurns(queries.filter(({ name }) => name !== "numbers"));
    await runQueries(
      db,
      assignment,
      parsing.map((query): Query => (query.kind === "temporary" ? { ...query, kind: "view" } : query)),
    );
    const [counts] = await readRows<{ rows: number; problems: number }>(
      db,
      "SELECT count(*)::DOUBLE AS rows, count(problem)::DOUBLE AS problems FROM parsed_rows",
    );
    if (counts!.problems > 0) return undefined;
    const rows = await collectRejects(db, { source: source!, rows: counts!.rows, maxRejects: 0 });
    return { sourceDigest, rows: { source: rows, ...(await runQueries(db, assignment, reducing)).rows } };
  });
}
