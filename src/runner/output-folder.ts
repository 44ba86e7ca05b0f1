import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { messageOf, TracecastError } from "../errors.js";
import { readJson, writeJson } from "./json-file.js";

const FORMAT_VERSION = 1;

/** The names in an output folder that tracecast owns. Each is a link into the current build. */
export const PUBLISHED_NAMES = ["tables", "models", "manifest.json", "views.sql", "report.html"];

/** A path in the part of the output folder that only the runner touches. */
export function statePath(out: string, ...segments: string[]): string {
  return join(out, ".tracecast", ...segments);
}

/** Where a run and a cluster's tasks leave each other orders and results. */
export function clusterPath(out: string): string {
  return statePath(out, "cluster");
}

/** Refuses a folder that a newer tracecast wrote. Returns whether any tracecast did. */
export function checkFormat(out: string): boolean {
  const found = readJson<{ version: number }>(statePath(out, "format.json"));
  if (found && found.version > FORMAT_VERSION) {
    throw new TracecastError(
      "usage",
      `${out} has format version ${found.version}, and this tracecast reads up to ${FORMAT_VERSION}. Upgrade tracecast, or choose another --out.`,
    );
  }
  return found !== undefined;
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
  const taken = PUBLISHED_NAMES.find((name) => existsSync(join(out, name)));
  if (taken) {
    throw new TracecastError(
      "usage",
      `${join(out, taken)} exists and tracecast has no record of writing it. Move it away, or choose another --out.`,
    );
  }
  try {
    mkdirSync(statePath(out), { recursive: true });
  } catch (error) {
    throw new TracecastError("usage", `Cannot create the output folder ${out}: ${messageOf(error)}.`);
  }
  try {
    writeJson(statePath(out, "format.json"), { version: FORMAT_VERSION });
  } catch (error) {
    // Another first run may have renamed the file away. The lock decides between the two.
    if (!checkFormat(out)) throw error;
  }
}
