import type { Task } from "../runner/unit.js";
import { runQueries, withUnitDatabase } from "./run-queries.js";
import type { Explain } from "./script.js";

/** Runs the unit's queries, and nothing else. */
export const perform: Task = (assignment) => withUnitDatabase(assignment, (db) => runQueries(db, assignment));

export const explain: Explain = async ({ queries }) => queries;
