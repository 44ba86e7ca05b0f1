// The published names are links, so a file that a user saves as `tables/notes.csv`, or over `report.html`, lands inside
// a build. Builds come and go. This keeps such files at the paths where their owners left them.

import { linkSync, lstatSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { digestOfFile } from "../digest.js";
import { isPart } from "../tables/published.js";
import { makeFolderDurably, renameDurably } from "./durable.js";
import { BUILD_RECORD, type Build, type Written } from "./manifest.js";

/** Whether the file at `path` is the one that tracecast wrote. */
export async function isAsWritten(path: string, written: Written | undefined): Promise<boolean> {
  const stat = lstatSync(path, { throwIfNoEntry: false });
  if (!written || !stat?.isFile()) return false;
  if (stat.size === written.bytes && stat.mtimeMs === written.modifiedMs) return true;
  return (await digestOfFile(path)) === written.digest;
}

/** The paths within a build's folder of the files, links and empty folders that tracecast did not put there. */
export async function usersFiles(folder: string, { files }: Pick<Build, "files">): Promise<string[]> {
  const found: string[] = [];
  // Format version 1 did not list these two, and wrote them anew each time.
  const unlisted = [
    BUILD_RECORD,
    `${BUILD_RECORD}.new`,
    ...["manifest.json", "views.sql"].filter((name) => !files[name]),
  ];
  async function visit(parent: string): Promise<void> {
    const entries = readdirSync(parent, { withFileTypes: true });
    if (entries.length === 0 && parent !== folder) found.push(relative(folder, parent));
    for (const entry of entries) {
      const path = join(parent, entry.name);
      const name = relative(folder, path);
      if (entry.isDirectory()) await visit(path);
      else if (!unlisted.includes(name) && !(await isAsWritten(path, files[name]))) found.push(name);
    }
  }
  await visit(folder);
  return found;
}

/** Whether a file at this path of a build would be read as a part of one of these tables. */
export function posesAsPart(name: string, tables: string[]): boolean {
  const [, table = "", file = ""] = /^tables\/([^/]+)\/(.*)/.exec(name) ?? [];
  return tables.includes(table) && isPart(file);
}

/** Shows a user's files in a build that is about to become current, so that they are never absent. */
export function linkUsersFiles(from: string, names: string[], to: string): void {
  for (const name of names) {
    try {
      mkdirSync(dirname(join(to, name)), { recursive: true });
      linkSync(join(from, name), join(to, name));
    } catch {
      // `moveUsersFiles` follows, and takes what cannot be linked.
    }
  }
}

/** Moves a user's files from an old build to the current one. Where that has another file, they go under `aside`. */
export async function moveUsersFiles(
  from: string,
  names: string[],
  { to, aside, tables }: { to: string; aside: string; tables: string[] },
): Promise<string[]> {
  const displaced: string[] = [];
  for (const name of names) {
    const [origin, target] = [join(from, name), join(to, name)];
    const isTaken = lstatSync(target, { throwIfNoEntry: false }) !== undefined;
    const isFree = !isTaken && !posesAsPart(name, tables);
    if (isTaken && (await isSame(origin, target))) {
      rmSync(origin, { recursive: true });
      continue;
    }
    const path = isFree ? target : join(aside, name);
    makeFolderDurably(dirname(path));
    renameDurably(origin, path);
    if (!isFree) displaced.push(name);
  }
  return displaced;
}

async function isSame(path: string, other: string): Promise<boolean> {
  const [a, b] = [lstatSync(path), lstatSync(other)];
  if (a.ino === b.ino || (a.isDirectory() && b.isDirectory())) return true;
  return a.isFile() && b.isFile() && (await digestOfFile(path)) === (await digestOfFile(other));
}
