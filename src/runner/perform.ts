import { pathToFileURL } from "node:url";
import { packagePath } from "../package-root.js";
import type { Assignment, Outcome, Task } from "./unit.js";

/** Performs a unit in the calling thread. */
export async function performHere(assignment: Assignment): Promise<Outcome> {
  const url = pathToFileURL(packagePath("dist", assignment.unit.task));
  const { perform } = (await import(url.href)) as { perform: Task };
  return perform(assignment);
}
