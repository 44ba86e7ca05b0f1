import type { Task } from "../runner/unit.js";
import { namedInputs } from "../tables/named-inputs.js";
import { runQueries, withUnitDatabase } from "./run-queries.js";

/** Runs the unit's queries, and nothing else. Audits read the dataset that the variable `table` names. */
export const perform: Task = async (assignment) => {
  const { unit, inputs } = assignment;
  const audited = Object.entries(inputs).filter(([name]) => name === unit.settings.table);
  const read = { ...(await namedInputs(unit.queries, inputs)), ...Object.fromEntries(audited) };
  return withUnitDatabase({ ...assignment, inputs: read }, (db) => runQueries(db, assignment));
};
