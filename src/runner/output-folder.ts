import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { messageOf, TracecastError } from "../errors.js";
import { makeFolderDurably } from "./durable.js";
import { readJson, writeJsonDurably } from "./json-file.js";

/** Version 1 kept forecast history and retained files among the cached units. */
export const FORMAT_VERSION = 2;

/** The names in an output folder that tracecast publishes. Each is a link into the current build. */
export const PUBLISHED_FOLDERS = ["tables", "models"];
export const PUBLISHED_FILES = ["manifest.json", "views.sql", "report.html"];
export const PUBLISHED_NAMES = [...PUBLISHED_FOLDERS, ...PUBLISHED_FILES];

export interface FolderFormat {
  version: number;
  /** Of a folder that tracecast created: the mode that it last gave it, and the most that it may give. */
  mode?: { given: number; widest: number };
}

/** A path in the part of the output folder that only the runner touches. All of it can be rebuilt. */
export function statePath(out: string, ...segments: string[]): string {
  return join(out, ".tracecast", ...segments);
}

/** A path in the part that cannot. */
export function storePath(out: string, ...segments: string[]): string {
  return join(out, "store", ...segments);
}

export const STORE_INDEX = "sources.json";

/** Where a run and a cluster's tasks leave each other orders and results. */
export function clusterPath(out: string): string {
  return statePath(out, "cluster");
}

export function requireKnownVersion(folder: string, version: number): void {
  if (version <= FORMAT_VERSION) return;
  throw new TracecastError(
    "usage",
    `${folder} has format version ${version}, and this tracecast reads up to ${FORMAT_VERSION}. Upgrade tracecast, or choose another --out.`,
  );
}

/** Refuses a folder that a newer tracecast wrote. Undefined if no tracecast did. */
export function checkFormat(out: string): FolderFormat | undefined {
  const found = readJson<FolderFormat>(statePath(out, "format.json"));
  if (found) requireKnownVersion(out, found.version);
  return found;
}

export function writeFormat(out: string, format: FolderFormat): void {
  writeJsonDurably(statePath(out, "format.json"), format);
}

function notOurs(path: string): TracecastError {
  return new TracecastError(
    "usage",
    `${path} exists and tracecast has no record of writing it. Move it away, or choose another --out.`,
  );
}

/** Refuses to mix the store with a user's folder of that name, or to start one over a store without its index. */
export function requireOwnStore(out: string): void {
  if (!existsSync(storePath(out)) || existsSync(storePath(out, STORE_INDEX))) return;
  const isEmpty =
    statSync(storePath(out)).isDirectory() &&
    readdirSync(storePath(out)).every((name) => name.startsWith(STORE_INDEX));
  if (!isEmpty) throw notOurs(storePath(out));
}

/** Creates the output folder, or checks that writing there replaces nothing of the user's. */
export function claimFolder(out: string): void {
  if (checkFormat(out)) return;
  if (out.includes("\\")) {
    throw new TracecastError(
      "usage",
      `${out} has a backslash, which DuckDB takes for a slash. Choose another --out.`,
    );
  }
  const latest = join(out, "runs", "latest.json");
  // Where only the cache was deleted, a user's own report may have stood for long.
  const names = existsSync(storePath(out, STORE_INDEX)) ? PUBLISHED_FOLDERS : PUBLISHED_NAMES;
  const taken = names.map((name) => join(out, name)).find(existsSync);
  if (taken) throw notOurs(taken);
  if (existsSync(latest) && !readFileSync(latest, "utf8").includes('"record_version"')) throw notOurs(latest);
  requireOwnStore(out);
  let mode: FolderFormat["mode"];
  try {
    // It stays closed until a run has seen who may read the source.
    if (mkdirSync(out, { recursive: true })) {
      const widest = statSync(out).mode & 0o7777;
      chmodSync(out, widest & ~0o077);
      mode = { given: statSync(out).mode & 0o7777, widest };
    }
    makeFolderDurably(statePath(out));
  } catch (error) {
    throw new TracecastError("usage", `Cannot create the output folder ${out}: ${messageOf(error)}.`);
  }
  try {
    writeFormat(out, { version: FORMAT_VERSION, mode });
  } catch (error) {
    // Another first run may have renamed the file away. The lock decides between the two.
    if (!checkFormat(out)) throw error;
  }
}
