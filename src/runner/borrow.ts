// A run with `--from` takes finished units and the store from another output folder, the lender. It takes no lock
// there and may have no right to write, so it copies, and checks each copy against its record.

import { randomUUID } from "node:crypto";
import { constants, existsSync, mkdirSync, readdirSync, realpathSync } from "node:fs";
import { copyFile } from "node:fs/promises";
import { basename, dirname, join, sep } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { messageOf, TracecastError } from "../errors.js";
import { makeFolderDurably, renameDurably, syncPath } from "./durable.js";
import { checkFormat, FORMAT_VERSION, statePath } from "./output-folder.js";
import { findStore, readSources, SAMPLES, type Source, useStore } from "./store.js";
import { type Entry, nameOf, nextNumber, putEntry, readEntries, requireIntact } from "./store-entries.js";
import type { FinishedUnit } from "./unit.js";
import { describeUnit, keepUnit, openStage, readStageRecord, readUnits, type StageRecord } from "./work.js";

/** One stage's finished work in the lender. */
export interface Lender {
  units: Map<string, FinishedUnit>;
  record?: StageRecord;
  /** Copies a unit into the cache. Undefined if the lender's own run has replaced it meanwhile. */
  take(unit: FinishedUnit): Promise<FinishedUnit | undefined>;
  /** The keys of those copied. */
  taken: Set<string>;
  /** The borrower's stage has no record, so the lender's says which units it had. */
  isOpen: boolean;
}

/** Past any links, also where the path's end does not exist yet. */
const real = (path: string): string =>
  existsSync(path) ? realpathSync(path) : join(real(dirname(path)), basename(path));

/** Refuses a lender that a run into `out` would change, or that has nothing of this source. Writes nothing. */
export function requireLender(out: string, from: string): void {
  const refuse = (message: string): never => {
    throw new TracecastError("usage", message);
  };
  if ((real(out) + sep).startsWith(real(from) + sep))
    refuse(`A run with --from changes nothing in ${from}. Name a folder outside it with --out.`);
  let version: number | undefined;
  try {
    version = checkFormat(from)?.version;
  } catch (error) {
    refuse(error instanceof TracecastError ? error.message : `Cannot read ${from}: ${messageOf(error)}.`);
  }
  if (version === undefined && readSources(from).length === 0)
    refuse(`${from} is no output folder. Point --from at the --out of an earlier run.`);
  if ((version ?? FORMAT_VERSION) < FORMAT_VERSION)
    refuse(`An older tracecast wrote ${from}. Run its pipeline once with this one, and then borrow from it.`);
}

export async function openLender(out: string, from: string, stage: string): Promise<Lender> {
  const lender: Lender = {
    record: readStageRecord(from, stage),
    units: readUnits(from, stage),
    taken: new Set(),
    isOpen: !readStageRecord(out, stage),
    async take(unit) {
      const copy = await copyUnit(out, unit);
      if (!copy) return undefined;
      openStage(out, stage);
      lender.isOpen = true;
      lender.taken.add(unit.key);
      return keepUnit(out, copy);
    },
  };
  // The lender may hold what it read of files that have gone since, and that its next run would store.
  if (lender.isOpen && readUnits(out, stage).size === 0)
    for (const unit of lender.units.values()) if (unit.source) await lender.take(unit);
  return lender;
}

async function copyUnit(out: string, unit: FinishedUnit): Promise<FinishedUnit | undefined> {
  const { stage, folder: origin, files, ...record } = unit;
  const folder = statePath(out, "staging", randomUUID());
  mkdirSync(folder, { recursive: true });
  try {
    for (const file of Object.keys(files)) {
      mkdirSync(dirname(join(folder, file)), { recursive: true });
      await copyFile(join(origin, file), join(folder, file), constants.COPYFILE_FICLONE);
    }
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw error;
  }
  const copy = await describeUnit(stage, folder, record);
  return isDeepStrictEqual(copy.files, files) ? copy : undefined;
}

const foldersIn = (folder: string): string[] =>
  (existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [])
    .filter((entry) => entry.isDirectory() && entry.name !== SAMPLES)
    .map(({ name }) => name);

/** Adds to the store of `out` what the lender's has of this source. */
export async function borrowStore(out: string, from: string, source: Source): Promise<void> {
  if (!readSources(from).some(({ format }) => format === source.format)) {
    throw new TracecastError(
      "usage",
      `${from} holds no results of ${source.format} input, so there is nothing to borrow. Check --from.`,
    );
  }
  const lent = findStore(from, source);
  const own = findStore(out, { ...source, path: lent.lastPath });
  const entriesIn = (store: string): Map<string, Entry<unknown>[]> =>
    new Map(foldersIn(store).map((stage) => [stage, readEntries(store, stage)]));
  const [theirs, ours] = [entriesIn(lent.folder), entriesIn(own.folder)];
  const known = new Set([...ours.values()].flat().map(nameOf));
  if (
    known.size > 0 &&
    !own.isAccepted &&
    ![...theirs.values()].flat().some((entry) => known.has(nameOf(entry)))
  ) {
    throw new TracecastError(
      "usage",
      `${out} holds the results of ${own.lastPath}, and ${from} those of ${lent.lastPath}. Choose a new --out.`,
    );
  }

  useStore(out, own, source.format);
  if (!existsSync(join(own.folder, SAMPLES))) await copySamples(lent.folder, own.folder);
  for (const [stage, entries] of theirs) await addEntries(own.folder, ours.get(stage) ?? [], entries);
}

/** They tell the lender's source from another. */
async function copySamples(from: string, to: string): Promise<void> {
  if (!existsSync(join(from, SAMPLES))) return;
  const aside = join(to, `.${SAMPLES}`);
  makeFolderDurably(aside);
  for (const name of readdirSync(join(from, SAMPLES)).filter((name) => !name.endsWith(".new"))) {
    await copyFile(join(from, SAMPLES, name), join(aside, name));
    syncPath(join(aside, name));
  }
  renameDurably(aside, join(to, SAMPLES));
}

/** From the first of the lender's entries that is missing or out of its order, they go on top of the own. */
async function addEntries(store: string, own: Entry<unknown>[], lent: Entry<unknown>[]): Promise<void> {
  const seen = new Map(own.map((entry) => [nameOf(entry), entry.seen]));
  const numbers = lent.map((entry) => seen.get(nameOf(entry)));
  const first = numbers.findIndex(
    (number, index) =>
      number === undefined ||
      (lent[index]!.seen > (lent[index - 1]?.seen ?? Infinity) && number <= numbers[index - 1]!),
  );
  if (first < 0) return;
  const offset = nextNumber(own) - lent[first]!.seen;
  for (const entry of lent.slice(first))
    await putEntry(store, nameOf(entry), requireIntact(entry), entry.about, entry.seen + offset);
}
