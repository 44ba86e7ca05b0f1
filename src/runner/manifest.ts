// What a build holds. Users read `manifest.json`, and may write over it, so the runner keeps a record of its own.

import { lstatSync, readlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { readJson } from "./json-file.js";
import type { Lineage } from "./lineage.js";
import { statePath } from "./output-folder.js";
import type { Behind } from "./stage.js";

export const BUILD_RECORD = "build.json";

/** What made a folder's tables. Pipelines of different kinds share no stages worth keeping. */
export interface Origin {
  kind: string;
  settings: object;
}

export interface TableEntry {
  /** Those that write it. */
  stages: string[];
  /** Its columns may change between releases. */
  intermediate: boolean;
  /** What completes "One row per", and its purpose where the catalogue does not have the table. */
  grain?: string;
  about?: string;
}

export interface Manifest extends Origin {
  published_at: string;
  /** False while no run in this folder has succeeded, and the tables are what a failed one finished. */
  from_good_run: boolean;
  /** The source's folder in the store. */
  store?: string;
  /** By stage, the digest of each published path. */
  stages: Record<string, Record<string, string>>;
  behind: Behind;
  /** Format version 1 had none. */
  tables?: Record<string, TableEntry>;
}

/** A file as tracecast wrote it. While its size and time stay the same, nobody has written over it. */
export interface Written {
  digest: string;
  bytes?: number;
  modifiedMs?: number;
}

export interface Build extends Manifest {
  lineage: Lineage;
  /** By path. Format version 1 lists only the stages' files. */
  files: Record<string, Written>;
}

/** The folder of the build that readers see. A copy of an output folder may have it in place of the link. */
export function currentBuild(out: string): string {
  const link = statePath(out, "current");
  return lstatSync(link, { throwIfNoEntry: false })?.isSymbolicLink()
    ? statePath(out, "builds", basename(readlinkSync(link)))
    : link;
}

/** Undefined for a build that was never finished. */
export function readBuild(folder: string): Build | undefined {
  const build = readJson<Build>(join(folder, BUILD_RECORD));
  if (build) return build;
  // Format version 1 had only the manifest.
  const manifest = readJson<Manifest>(join(folder, "manifest.json"));
  if (!manifest) return undefined;
  const files = Object.values(manifest.stages).flatMap((digests) =>
    Object.entries(digests).map(([path, digest]) => [path, { digest }]),
  );
  return { ...manifest, behind: {}, lineage: {}, files: Object.fromEntries(files) };
}

export const readCurrentBuild = (out: string): Build | undefined => readBuild(currentBuild(out));

/** The settings of the run that last published a stage. */
export const settingsOf = (build: Build, stage: string): object =>
  build.lineage[stage]?.settings ?? build.settings;
