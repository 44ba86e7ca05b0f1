// What a cluster's shared disk may lack.

import { randomUUID } from "node:crypto";
import { constants, copyFileSync, linkSync, mkdirSync, symlinkSync, unlinkSync } from "node:fs";
import { dirname } from "node:path";
import { TracecastError } from "../errors.js";
import { statePath } from "./output-folder.js";

const UNSUPPORTED = ["EPERM", "EXDEV", "ENOTSUP", "ENOSYS"];
const isUnsupported = (error: unknown): boolean =>
  UNSUPPORTED.includes((error as NodeJS.ErrnoException).code!);

/** Makes a hard link, or a copy on a file system such as BeeGFS or AFS, which may have none across folders. */
export function linkOrCopy(from: string, to: string): void {
  try {
    linkSync(from, to);
  } catch (error) {
    if (!isUnsupported(error)) throw error;
    copyFileSync(from, to, constants.COPYFILE_EXCL | constants.COPYFILE_FICLONE);
  }
}

/** Publishing needs them, and would otherwise find out after all the work. */
export function requireSymbolicLinks(out: string): void {
  const path = statePath(out, "staging", randomUUID());
  mkdirSync(dirname(path), { recursive: true });
  try {
    symlinkSync(".", path);
  } catch (error) {
    if (!isUnsupported(error)) throw error;
    throw new TracecastError(
      "usage",
      `The file system of ${out} has no symbolic links. Choose another --out.`,
    );
  }
  unlinkSync(path);
}
