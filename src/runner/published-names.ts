// The links at the top of an output folder, and what may stand in their place: a user's own file, or ours in a copy
// that did not keep its links.

import { existsSync, lstatSync, readlinkSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { renameDurably } from "./durable.js";
import { currentBuild, readBuild } from "./manifest.js";
import { PUBLISHED_FILES, statePath } from "./output-folder.js";
import { isAsWritten } from "./users-files.js";

const targetOf = (name: string): string => statePath("", "current", name);

export function occupantOf(out: string, name: string): "nothing" | "our link" | "folder" | "other" {
  const stat = lstatSync(join(out, name), { throwIfNoEntry: false });
  if (!stat) return "nothing";
  // Some ways of copying make a link absolute.
  if (stat.isSymbolicLink() && readlinkSync(join(out, name)).endsWith(targetOf(name))) return "our link";
  return stat.isDirectory() ? "folder" : "other";
}

/** Creates or replaces the link `path` in one step. */
export function pointLink(out: string, path: string, target: string): void {
  const aside = statePath(out, "link.new");
  rmSync(aside, { force: true });
  symlinkSync(target, aside);
  renameDurably(aside, path);
}

export function linkName(out: string, name: string): void {
  const path = join(out, name);
  if (occupantOf(out, name) === "our link" && readlinkSync(path) === targetOf(name)) return;
  pointLink(out, path, targetOf(name));
}

/** Gives a user the file that they wrote through one of our links, and turns a plain copy of ours back into a link. */
export async function settleNames(out: string): Promise<void> {
  const folder = currentBuild(out);
  const files = readBuild(folder)?.files ?? {};
  for (const name of PUBLISHED_FILES.filter((name) => files[name] && existsSync(join(folder, name)))) {
    const occupant = occupantOf(out, name);
    if (occupant === "other" && (await isAsWritten(join(out, name), files[name]))) linkName(out, name);
    if (occupant === "our link" && !(await isAsWritten(join(folder, name), files[name])))
      renameDurably(join(folder, name), join(out, name));
  }
}
