import type { Task } from "../../runner/stage.js";
import { csvInTar } from "../../sources/csv-in-tar.js";
import { ingest } from "./ingest.js";

/** Ingests the CSV file in a `.tar.gz`. */
export const perform: Task = (assignment) => ingest(assignment, csvInTar);
