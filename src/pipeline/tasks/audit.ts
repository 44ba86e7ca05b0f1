import { TracecastError } from "../../errors.js";
import type { Json, Task } from "../../runner/stage.js";
import { type Database, readMessages, readRows, readSql } from "../../tables/database.js";
import { withQueryDatabase } from "./unit-database.js";

/**
 * Runs a stage's audits, each a query for offending rows. Two more names are special: the messages of
 * `refusals` stop the run as bad input, and those of `notices` are passed on to the user.
 */
export const perform: Task = (assignment) =>
  withQueryDatabase(assignment, async (db) => {
    const { refusals, notices, ...audits } = assignment.unit.queries;
    const [refusal] = await readMessages(db, refusals && readSql(refusals));
    if (refusal) throw new TracecastError("input", refusal);
    await runAudits(db, assignment.unit.settings.table, Object.values(audits));
    return { notices: await readMessages(db, notices && readSql(notices)) };
  });

export async function runAudits(db: Database, table: Json | undefined, paths: string[]): Promise<void> {
  for (const path of paths) {
    const [offence] = await readRows<{ total: bigint; example: string }>(
      db,
      `SELECT count(*) OVER () AS total, to_json(offender) AS example FROM (\n${readSql(path)}\n) AS offender LIMIT 1`,
    );
    if (offence) {
      throw new TracecastError(
        "stage",
        `${table} failed the audit sql/${path} and was not published. Offending rows: ${offence.total}, such as ${offence.example}.`,
      );
    }
  }
}
