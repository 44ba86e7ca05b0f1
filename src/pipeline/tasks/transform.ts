import type { Task } from "../../runner/stage.js";
import { runAudits } from "./audit.js";
import { withQueryDatabase, writeDatasets } from "./unit-database.js";

/** Writes each of the unit's queries to Parquet. Those named `audit_` something then check its rows. */
export const perform: Task = (assignment) =>
  withQueryDatabase(assignment, async (db) => {
    const { queries, settings } = assignment.unit;
    const rows = await writeDatasets(db, queries, assignment);
    const audits = Object.entries(queries).flatMap(([name, path]) => (name.startsWith("audit_") ? path : []));
    await runAudits(db, settings.table, audits);
    return { rows };
  });
