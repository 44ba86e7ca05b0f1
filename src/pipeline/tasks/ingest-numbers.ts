import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Assignment, Outcome, Task } from "../../runner/stage.js";
import { loadNumbers } from "../../sources/load-numbers.js";
import { collectRejects } from "../../sources/rejects.js";
import { literalPattern, readRows, readSql, setVariables } from "../../tables/database.js";
import { ingest } from "./ingest.js";
import { withUnitDatabase, writeDatasets } from "./unit-database.js";

/** Ingests a file of numbers, with the same result as `ingest`. That reads it again if any row is out of the ordinary. */
export const perform: Task = async (assignment) =>
  (assignment.unit.source && (await ingestPlain(assignment))) || ingest(assignment);

function ingestPlain(assignment: Assignment): Promise<Outcome | undefined> {
  const { source, queries, limits } = assignment.unit;
  const { macros, ...datasets } = queries;
  return withUnitDatabase({ ...assignment, threads: 1 }, async (db) => {
    // The query that DuckDB would read the file with says what its fields are.
    const empty = join(assignment.scratch, "empty.csv");
    writeFileSync(empty, "");
    await setVariables(db, { path: literalPattern(empty), first_row_fields: 0, most_errors: 1 });
    const declared = await db.run(readSql(queries.read_numbers!));
    const fields = declared.columnNames().map((name, index) => ({ name, type: declared.columnType(index) }));

    const sourceDigest = await loadNumbers(db, source!, fields, {
      maxGb: limits!.unpacked_gb!,
      hasLines: true,
    });
    if (!sourceDigest) return undefined;
    await db.run(readSql(macros!));
    await db.run(`CREATE VIEW raw AS\n${readSql(queries.read!)}`);
    const [counts] = await readRows<{ rows: number; problems: number }>(
      db,
      "SELECT count(*)::DOUBLE AS rows, count(problem)::DOUBLE AS problems FROM raw",
    );
    if (counts!.problems > 0) return undefined;
    const rows = await collectRejects(db, { source: source!, rows: counts!.rows, maxRejects: 0 });
    return {
      sourceDigest,
      rows: { source: rows, ...(await writeDatasets(db, datasets, assignment)) },
    };
  });
}
