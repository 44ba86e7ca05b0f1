// The store holds what cannot be rebuilt from the input, with a folder for each source that the output folder has had.
//
//   store/sources.json                  those sources, the one in use first
//   store/<source>/<stage>/<entry>/     see store-entries.ts

import { existsSync, rmSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { TracecastError } from "../errors.js";
import { makeFolderDurably } from "./durable.js";
import { readJson, writeJsonDurably } from "./json-file.js";
import {
  FORMAT_VERSION,
  requireKnownVersion,
  requireOwnStore,
  STORE_INDEX,
  statePath,
  storePath,
} from "./output-folder.js";

/** The folder of a source's store that holds a sample of its rows. */
export const SAMPLES = "samples";

export interface Source {
  format: string;
  /** Absolute. */
  path: string;
}

export interface StoredSource extends Source {
  /** Its folder in the store. */
  name: string;
}

/** One source's part of the store, as a run sees it. */
export interface Store {
  name: string;
  folder: string;
  /** Where this run reads the source, and where the last one to be accepted did. */
  path: string;
  lastPath: string;
  /** Whether `path` is known to be this source. Until then nothing read there may be stored. */
  isAccepted: boolean;
  accept(): void;
}

/** The input's rows contradict the stored ones. */
export class OtherSource extends TracecastError {
  constructor(finding: string) {
    super(
      "usage",
      `${finding} For another cluster choose another --out, or run with --force, which starts afresh and keeps the old store aside.`,
    );
  }
}

export function readSources(out: string): StoredSource[] {
  const index = readJson<{ version: number; sources: StoredSource[] }>(storePath(out, STORE_INDEX));
  if (index) requireKnownVersion(storePath(out), index.version);
  return index?.sources ?? [];
}

export function writeSources(out: string, sources: StoredSource[]): void {
  requireOwnStore(out);
  makeFolderDurably(storePath(out));
  writeJsonDurably(storePath(out, STORE_INDEX), { version: FORMAT_VERSION, sources });
}

/** The store that was last read at this path, or else last used in this format, or else a new one. Writes nothing. */
export function findStore(out: string, source: Source): Store {
  const alike = readSources(out).filter(({ format }) => format === source.format);
  const found = alike.find(({ path }) => path === source.path) ?? alike[0];
  return found ? storeOf(out, found, source) : newStore(out, source);
}

export function newStore(out: string, source: Source): Store {
  const taken = readSources(out).map(({ name }) => name);
  let name = source.format;
  for (let n = 2; taken.includes(name) || existsSync(storePath(out, name)); n++)
    name = `${source.format}-${n}`;
  return storeOf(out, { ...source, name }, source);
}

function storeOf(out: string, { name, path: lastPath }: StoredSource, { format, path }: Source): Store {
  return {
    name,
    folder: storePath(out, name),
    path,
    lastPath,
    isAccepted: path === lastPath,
    accept() {
      putFirst(out, { name, format, path });
      this.isAccepted = true;
    },
  };
}

/** Makes it the store in use. The cache goes if it was made from another source. */
export function useStore(out: string, { name, lastPath }: Store, format: string): void {
  const [inUse] = readSources(out);
  if (inUse && inUse.name !== name) rmSync(statePath(out, "work"), { recursive: true, force: true });
  putFirst(out, { name, format, path: lastPath });
}

function putFirst(out: string, source: StoredSource): void {
  const sources = readSources(out);
  if (isDeepStrictEqual(sources[0], source)) return;
  writeSources(out, [source, ...sources.filter(({ name }) => name !== source.name)]);
}
