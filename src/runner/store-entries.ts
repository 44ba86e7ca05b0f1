// An entry of the store is a copy of a finished unit: its Parquet files, and a record that says what they are.
// It appears with one rename, its files never change, and only `tracecast prune` removes it.

import { randomUUID } from "node:crypto";
import { constants, existsSync, mkdirSync, readdirSync, renameSync, rmSync } from "node:fs";
import { copyFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { digestOf, fileNameFor } from "../digest.js";
import { TracecastError } from "../errors.js";
import { makeFolderDurably, renameDurably, syncTree } from "./durable.js";
import { readJson, writeJson, writeJsonDurably } from "./json-file.js";
import type { FinishedUnit, StoredFile, UnitRecord } from "./unit.js";
import { isIntact, UNIT_RECORD } from "./work.js";

export interface Entry<About> extends FinishedUnit {
  about: About;
  stored_at: string;
  /** Orders a stage's entries by when each was last made, whatever the clock says. */
  seen: number;
}

const ENTRY_NAME = /\.[0-9a-f]{16}$/;
/** Holds an entry on its way in or out. */
const PASSING = ".passing";

/** The entries that a stage has in a source's folder of the store, the last seen last. */
export function readEntries<About>(store: string, stage: string): Entry<About>[] {
  const root = join(store, stage);
  return (existsSync(root) ? readdirSync(root).sort() : [])
    .filter((name) => ENTRY_NAME.test(name))
    .map((name) => {
      const folder = `${root}/${name}`;
      const record = readJson<Entry<About>>(`${folder}/${UNIT_RECORD}`);
      if (!record) throw damaged(folder);
      return Object.assign(record, { stage, folder });
    })
    .sort((a, b) => a.seen - b.seen);
}

function damaged(folder: string): TracecastError {
  return new TracecastError(
    "stage",
    `The store's entry ${folder} is damaged. Restore it from a backup, or remove that folder to do without it.`,
  );
}

export function requireIntact<Stored extends FinishedUnit>(entry: Stored): Stored {
  if (!isIntact(entry)) throw damaged(entry.folder);
  return entry;
}

/** The entry's files of one dataset, for a unit to read. */
export function storedFiles(entry: FinishedUnit, dataset: string): StoredFile[] {
  return Object.entries(requireIntact(entry).files)
    .filter(([name]) => name.startsWith(`${dataset}.`))
    .map(([name, { digest }]) => ({ path: join(entry.folder, name), digest }));
}

/** Two units have the same name if they have the same key and files, and are alike in `traits`. */
export function entryName({ key, files }: UnitRecord, traits: unknown): string {
  return `${fileNameFor(key).replace(/^\./, "_")}.${digestOf(JSON.stringify([key, files, traits])).slice(0, 16)}`;
}

export const nameOf = ({ folder }: FinishedUnit): string => basename(folder);

/** The number for what is stored next. */
export const nextNumber = (entries: { seen: number }[]): number =>
  entries.reduce((most, { seen }) => Math.max(most, seen), 0) + 1;

/** Copies a unit into the store. An entry of that name has its files already, and takes over its record. */
export async function putEntry<About>(
  store: string,
  name: string,
  { stage, folder: origin, ...unit }: FinishedUnit,
  about: About,
  seen: number,
): Promise<Entry<About>> {
  const folder = join(store, stage, name);
  const earlier = readJson<Entry<About>>(join(folder, UNIT_RECORD));
  const record = { ...unit, about, stored_at: earlier?.stored_at ?? new Date().toISOString(), seen };
  if (earlier) writeJsonDurably(join(folder, UNIT_RECORD), record);
  else {
    makeFolderDurably(dirname(folder));
    const passing = clearPassing(folder);
    mkdirSync(passing);
    // Not a hard link, through which whatever befalls the cache would befall the store.
    for (const file of Object.keys(unit.files))
      await copyFile(join(origin, file), join(passing, file), constants.COPYFILE_FICLONE);
    writeJson(join(passing, UNIT_RECORD), record);
    await syncTree(passing);
    renameDurably(passing, folder);
  }
  return { ...record, stage, folder };
}

export function removeEntry({ folder }: FinishedUnit): void {
  renameSync(folder, clearPassing(folder));
  clearPassing(folder);
}

/** Returns a new path there. An aborted run of this process may still be copying, and then finds its own gone. */
function clearPassing(entry: string): string {
  const folder = join(dirname(entry), PASSING);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  return join(folder, randomUUID());
}
