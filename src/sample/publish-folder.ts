import { mkdir, mkdtemp, readdir, realpath, rename, rm } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { messageOf, TracecastError } from "../errors.js";

/** Lets `fill` write a hidden folder beside `folder`, which must be new or empty, and then renames it. */
export async function publishFolder<T>(folder: string, fill: (draft: string) => Promise<T>): Promise<T> {
  const { target, aside } = await prepare(folder).catch((error: unknown) => {
    if (error instanceof TracecastError) throw error;
    throw new TracecastError("usage", `Cannot use ${folder} as the sample's folder: ${messageOf(error)}`);
  });
  try {
    // mkdtemp makes a private folder; one inside it gets the usual permissions.
    const draft = join(aside, "trace");
    await mkdir(draft);
    const result = await fill(draft);
    await rename(draft, target);
    return result;
  } catch (error) {
    if (!(error instanceof Error && "syscall" in error)) throw error;
    throw new TracecastError("stage", `Could not write the sample to ${folder}: ${error.message}`);
  } finally {
    await rm(aside, { recursive: true, force: true });
  }
}

async function prepare(folder: string): Promise<{ target: string; aside: string }> {
  const existing = await realpath(resolve(folder)).catch((error: NodeJS.ErrnoException) => {
    if (error.code === "ENOENT") return null;
    throw error;
  });
  if (existing !== null && (await readdir(existing)).length > 0) {
    throw new TracecastError("usage", `${resolve(folder)} is not empty. Name a new or empty folder.`);
  }
  // The rename would leave the user's shell in a deleted folder.
  if (existing === process.cwd()) {
    throw new TracecastError("usage", `${existing} is the current folder. Name a new folder inside it.`);
  }
  const target = existing ?? resolve(folder);
  await mkdir(dirname(target), { recursive: true });
  return { target, aside: await mkdtemp(join(dirname(target), `.${basename(target)}.partial-`)) };
}
