import { csvInTar } from "../../files/csv-in-tar.js";
import type { Task } from "../../runner/unit.js";
import { ingest } from "../reading/ingest.js";

/** Ingests the CSV file in a `.tar.gz`. */
export const perform: Task = (assignment) => ingest(assignment, { decode: csvInTar });
