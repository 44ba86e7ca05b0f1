import { pathToFileURL } from "node:url";
import { packagePath } from "../package-root.js";
import type { Assignment, Outcome, Task } from "./unit.js";

export const loadTask = <Exports>(task: string): Promise<Exports> =>
  import(pathToFileURL(packagePath("dist", task)).href);

/** Performs a unit in the calling thread. */
export async function performHere(assignment: Assignment): Promise<Outcome> {
  const { perform } = await loadTask<{ perform: Task }>(assignment.unit.task);
  return perform(assignment);
}
