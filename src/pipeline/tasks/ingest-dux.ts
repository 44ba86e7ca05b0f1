import type { Task } from "../../runner/stage.js";
import { duxAsText } from "../../sources/dux-as-text.js";
import { ingest } from "./ingest.js";

/** Ingests one host's load trace, binary or text. */
export const perform: Task = (assignment) => ingest(assignment, duxAsText);
