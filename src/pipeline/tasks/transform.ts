import type { Task } from "../../runner/stage.js";
import { withUnitDatabase, writeDatasets } from "./unit-database.js";

/** Writes each of the unit's queries to Parquet. */
export const perform: Task = async (assignment) => {
  await withUnitDatabase(assignment, (db) => writeDatasets(db, assignment.unit.queries, assignment.folder));
  return {};
};
