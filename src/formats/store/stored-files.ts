// Puts what was read from raw files into the store.

import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { datasetsOf } from "../../runner/datasets.js";
import type { StageStore, StoreContext } from "../../runner/stage.js";
import { entryName, nameOf, nextNumber, putEntry, readEntries } from "../../runner/store-entries.js";
import type { FinishedUnit } from "../../runner/unit.js";
import { queryRows } from "../../tables/database.js";
import { namedInputs } from "../../tables/named-inputs.js";
import type { Query } from "../../tables/query.js";
import type { InputSettings } from "../settings.js";
import { type FileEntry, placeOf, type Span, versionKey } from "./file-versions.js";
import { fileNameOf, retainedFiles, type StoredStage } from "./retained-files.js";
import { checkSource } from "./same-source.js";

/**
 * Stores these files as the latest of their names. `isAll` says that the source has no others.
 * Returns all of the stage's entries, of which `entries` are the earlier.
 */
export async function storeFiles(
  store: string,
  entries: FileEntry[],
  units: FinishedUnit[],
  { spanSql, source, isAll = false }: { spanSql: Query; source: string; isAll?: boolean },
): Promise<FileEntry[]> {
  const byName = new Map(entries.map((entry) => [nameOf(entry), entry]));
  const latest = new Map(entries.map((entry) => [placeOf(entry), entry]));
  const number = nextNumber(entries);
  for (const unit of units) {
    const last = latest.get(placeOf(unit));
    if (last?.about.source === source && isCopyOf(last, unit)) continue;
    // Newer code may give the same files. It then takes the entry over, and so vouches for them.
    const name = entryName(unit, [unit.source!.digest, unit.stamp.settings]);
    const known = byName.get(name);
    const span = known?.about.span ?? (await readSpan(unit, spanSql));
    const twins = entries.filter((entry) => entry.source!.digest === unit.source!.digest);
    const renames =
      twins.find((twin) => placeOf(twin) === placeOf(unit))?.about.renames ??
      twins
        .filter((twin) => isAll && !units.some((each) => versionKey(each) === versionKey(twin)))
        .map(placeOf);
    if (span) byName.set(name, await putEntry(store, name, unit, { span, source, renames }, number));
  }
  return [...byName.values()].sort((a, b) => a.seen - b.seen);
}

function isCopyOf(entry: FileEntry, { key, source, stamp }: FinishedUnit): boolean {
  return (
    entry.key === key && entry.source!.digest === source!.digest && isDeepStrictEqual(entry.stamp, stamp)
  );
}

async function readSpan(unit: FinishedUnit, query: Query): Promise<Span | undefined> {
  const [span] = await queryRows<Span>(query.file, {
    views: await namedInputs([query], datasetsOf([unit])),
    threads: 1,
  });
  return span;
}

/** How a stage that reads raw files deals with the store. */
export function openFileStore(
  stage: StoredStage,
  settings: InputSettings,
  context: StoreContext,
): StageStore {
  const { store, cached } = context;
  const { span: spanSql } = stage.kind;
  const check = (planned: FinishedUnit[]): Promise<void> => checkSource(stage, planned, settings, context);
  if (!spanSql) return { save: check };

  let entries: FileEntry[] = readEntries(store.folder, stage.name);
  const retainedFrom = entries.at(-1)?.about.source;
  const add = async (units: FinishedUnit[], source: string, isAll = false): Promise<void> => {
    entries = await storeFiles(store.folder, entries, units, { spanSql, source, isAll });
  };
  /** What a killed run read, or any run before the setting was made. Files read at another path may be another source's. */
  function unsaved(): FinishedUnit[] {
    const root = retainedFrom ?? (settings.source.retain ? store.lastPath : undefined);
    if (root === undefined) return [];
    const known = new Set(entries.map((entry) => `${entry.key} ${entry.source!.digest}`));
    return cached
      .filter(({ key, source }) => source && !known.has(`${key} ${source.digest}`))
      .filter((unit) => [undefined, root, join(root, fileNameOf(unit))].includes(unit.source!.path));
  }

  return {
    rescue: () => add(unsaved(), retainedFrom ?? store.lastPath),
    async save(planned) {
      await check(planned);
      // A source that is retained stays so through a run without the setting.
      if (store.isAccepted && (settings.source.retain || retainedFrom === store.path))
        await add(
          planned.filter(({ source }) => source),
          store.path,
          true,
        );
    },
    retained: (planned) =>
      retainedFiles(stage, { entries, planned, unsaved: unsaved() }, settings, context.stampOf),
  };
}
