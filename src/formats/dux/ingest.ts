import type { Task } from "../../runner/unit.js";
import { ingest } from "../reading/ingest.js";
import { duxAsText } from "./as-text.js";

/** Ingests one host's load trace, binary or text. */
export const perform: Task = (assignment) => ingest(assignment, { decode: duxAsText });
