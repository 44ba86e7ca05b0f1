import { join } from "node:path";
import { messageOf, TracecastError } from "../../errors.js";
import type { Task } from "../../runner/stage.js";
import { linesAbove } from "../../sources/lines.js";
import { unpack } from "../../sources/unpack.js";
import { literalPattern, readSql, setVariables } from "../../tables/database.js";
import { withUnitDatabase, writeDatasets } from "./unit-database.js";

const COLUMNS = ["unique_id", "ds", "y"];
const HEADER = /^(?=.*\bunique.id\b)(?=.*\bds\b)/i;

/** Reads a user's table of series into `raw`, and writes the datasets that the other queries make of it. */
export const perform: Task = async (assignment) => {
  const { source, queries } = assignment.unit;
  const file = join(assignment.scratch, "raw");
  const sourceDigest = await unpack(source!, file);

  // One thread keeps the rows in order, so that messages can number them.
  await withUnitDatabase({ ...assignment, threads: 1 }, async (db) => {
    await setVariables(db, { path: literalPattern(file), title_lines: await linesAbove(file, HEADER) });
    await db.run(`CREATE TABLE raw AS\n${readSql(queries.read!)}`).catch((error: unknown) => {
      const cause = messageOf(error)
        .replaceAll(file, source!)
        .split(/\n\n|\nPossible|\nThe search/)[0]!;
      throw new TracecastError(
        "input",
        `${source} cannot be read as a table: ${cause.replaceAll("\n", " ")}`,
      );
    });
    const found = (await db.run("FROM raw LIMIT 0")).columnNames();
    const missing = COLUMNS.filter((name) => !found.some((column) => column.toLowerCase() === name));
    if (missing.length > 0) {
      throw new TracecastError(
        "input",
        `${source} has no column ${missing.join(" or ")}. Its header reads ${JSON.stringify(found.join(", ").slice(0, 200))}. Expected ${COLUMNS.join(", ")}, and as many fields in every row.`,
      );
    }
    await writeDatasets(db, queries, assignment.folder);
  });
  return { sourceDigest };
};
