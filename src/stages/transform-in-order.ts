import type { Task } from "../runner/unit.js";
import { perform as transform } from "./transform.js";

export { explain } from "./transform.js";

/** One thread reads rows in order, so plain floating-point sums are repeatable. */
export const perform: Task = (assignment) => transform({ ...assignment, threads: 1 });
