import { randomUUID } from "node:crypto";
import { existsSync, realpathSync, rmSync } from "node:fs";
import { hostname } from "node:os";
import { messageOf, TracecastError } from "../errors.js";
import { DuckDBInstance } from "../tables/duckdb.js";
import { linkOrCopy } from "./file-system.js";
import { readJson, writeJson } from "./json-file.js";
import { statePath } from "./output-folder.js";

interface Holder {
  pid: number;
  host: string;
  since: string;
}

const isRefused = (error: unknown): boolean => messageOf(error).includes("Could not set lock");

/** The system's lock belongs to the process, so it does not keep apart two runs of one program. */
const heldHere = new Set<string>();

/**
 * Takes the output folder for this process, and returns the function that releases it.
 *
 * Node has no file locks, so this opens an empty DuckDB file for writing. DuckDB holds the operating
 * system's lock on it, which ends with the process however that dies.
 */
export async function lockFolder(out: string): Promise<() => void> {
  const folder = realpathSync(out);
  if (heldHere.has(folder))
    throw new TracecastError("locked", `Another run of this process holds ${out}. Wait for it.`);
  heldHere.add(folder);
  const unlock = await lockAgainstOthers(out).catch((error: unknown) => {
    heldHere.delete(folder);
    throw error;
  });
  return () => {
    unlock();
    heldHere.delete(folder);
  };
}

async function lockAgainstOthers(out: string): Promise<() => void> {
  const holderPath = statePath(out, "holder.json");
  const path = statePath(out, "lock");
  if (!existsSync(path)) await createLockFile(out, path);
  const lock = await DuckDBInstance.create(path, { threads: "1" }).catch(async (error: unknown) => {
    if (!isRefused(error)) throw error;
    // A file that nobody else knows shows whether there are locks at all.
    await createLockFile(out, path);
    const holder = readJson<Holder>(holderPath);
    const who = holder ? ` (process ${holder.pid} on ${holder.host}, since ${holder.since})` : "";
    throw new TracecastError(
      "locked",
      `Another run holds ${out}${who}. Wait for it, or choose another --out.`,
    );
  });
  writeJson(holderPath, {
    pid: process.pid,
    host: hostname(),
    since: new Date().toISOString(),
  } satisfies Holder);
  return () => {
    rmSync(holderPath, { force: true });
    lock.closeSync();
  };
}

/** Made aside, because DuckDB would for ever refuse a file that a killed run left half written. */
async function createLockFile(out: string, path: string): Promise<void> {
  const aside = `${path}.${randomUUID()}`;
  try {
    (await DuckDBInstance.create(aside, { threads: "1" })).closeSync();
    linkOrCopy(aside, path);
  } catch (error) {
    if (isRefused(error)) {
      throw new TracecastError(
        "usage",
        `The file system of ${out} has no locks, which keep two runs apart. Choose another --out, or have it mounted with them, as Lustre is with flock.`,
      );
    }
    // Another run may have made it first.
    if (!existsSync(path)) throw error;
  } finally {
    rmSync(aside, { force: true });
  }
}
