// The one way to delete from the store.

import { existsSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { TracecastError } from "../errors.js";
import type { HistoryEntry } from "../forecast/stored-history.js";
import {
  type FileEntry,
  replacing,
  spanOf,
  standingsOf,
  type Version,
  versionName,
  versionsOf,
} from "../formats/store/file-versions.js";
import { fileNameOf, remainderKey } from "../formats/store/retained-files.js";
import { groupBy } from "../group-by.js";
import { lockFolder } from "../runner/lock.js";
import { readCurrentBuild } from "../runner/manifest.js";
import { checkFormat, FORMAT_VERSION, statePath, storePath } from "../runner/output-folder.js";
import { readSources, SAMPLES, type StoredSource, writeSources } from "../runner/store.js";
import { nameOf, readEntries, removeEntry } from "../runner/store-entries.js";
import type { FinishedUnit } from "../runner/unit.js";
import { filesUnder, readUnits } from "../runner/work.js";
import { HISTORIES } from "./made-with.js";

/** The stages whose last output is in the store. */
const REMEMBERED = ["alerts", "pseudonyms", "headlines"];

export interface Choice {
  /** An instant in UTC, as `2026-03-04`. */
  before?: string;
  files: string[];
  superseded: boolean;
  aside: boolean;
}

/** Something that the store holds. */
export interface Holding {
  kind: "file" | "forecasts" | "actuals" | "states" | "source";
  name: string;
  /** Its last time in UTC, as `2026-03-04 15:00`. */
  until?: string;
  bytes: number;
  isChosen: boolean;
  remove(): void;
}

const bytesOf = (entries: FinishedUnit[]): number =>
  entries.flatMap(({ files }) => Object.values(files)).reduce((sum, { bytes }) => sum + bytes, 0);
const minuteOf = (us: number | null): string | undefined =>
  us === null ? undefined : new Date(us / 1000).toISOString().slice(0, 16).replace("T", " ");

/** Holds the output folder while `use` looks at what its store has, and perhaps removes some. */
export async function withHoldings(
  out: string,
  choice: Choice,
  use: (holdings: Holding[]) => void,
): Promise<void> {
  if (checkFormat(out)?.version !== FORMAT_VERSION || readSources(out).length === 0)
    throw new TracecastError(
      "usage",
      `${out} has no store. Run its pipeline first, or name its folder with --out.`,
    );
  const unlock = await lockFolder(out);
  try {
    const sources = readSources(out);
    // A forced run that failed leaves the tables of the source before it.
    const inUse = sources.find(({ name }) => name === readCurrentBuild(out)?.store) ?? sources[0]!;
    const folder = storePath(out, inUse.name);
    const histories = HISTORIES.flatMap(({ forecasts, actuals }) => [forecasts.name, actuals.name]);
    const stages = (existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [])
      .filter((entry) => entry.isDirectory() && ![SAMPLES, ...histories, ...REMEMBERED].includes(entry.name))
      .map(({ name }) => name);
    const files = stages.flatMap((stage) => fileHoldings(out, stage, readEntries(folder, stage), choice));
    const unknown = choice.files.find((wanted) => !files.some(({ name }) => isNamed(name, wanted)));
    if (unknown !== undefined)
      throw new TracecastError(
        "usage",
        `The store of ${out} has no file "${unknown}". tracecast prune lists those that it has.`,
      );
    use([
      ...files,
      ...HISTORIES.flatMap(({ forecasts, actuals }) =>
        historyHoldings(readEntries(folder, forecasts.name), readEntries(folder, actuals.name), choice),
      ),
      ...REMEMBERED.flatMap((stage) => earlierStates(stage, readEntries(folder, stage).slice(0, -1), choice)),
      ...sources.filter((source) => source !== inUse).map((source) => sourceHolding(out, source, choice)),
    ]);
  } finally {
    unlock();
  }
}

const isNamed = (version: string, wanted: string): boolean =>
  version === wanted || version.replace(/@[0-9a-f]{8}$/, "") === wanted;

function fileHoldings(out: string, stage: string, entries: FileEntry[], choice: Choice): Holding[] {
  const cached = readUnits(out, stage);
  const versions = versionsOf(entries, [], (readings) => readings.at(-1)!);
  const describe = (version: Version): { name: string; until?: string } => ({
    name: versionName(fileNameOf(version.entry), version),
    until: minuteOf(spanOf(version).last_us),
  });
  const left = versions.filter((version) => {
    const { name, until } = describe(version);
    return (
      !choice.files.some((wanted) => isNamed(name, wanted)) &&
      !(until && choice.before && until < choice.before)
    );
  });
  const kept = choice.superseded ? neededVersions(left, cached) : new Set(left);
  return versions.flatMap((version): Holding[] => {
    const { name, until } = describe(version);
    const isChosen = !kept.has(version);
    const holding = (readings: FileEntry[], change: Partial<Holding>): Holding => ({
      kind: "file",
      name,
      until,
      bytes: bytesOf(readings),
      isChosen,
      remove: () => readings.forEach(removeEntry),
      ...change,
    });
    const outdated = [
      ...groupBy(version.readings, ({ stamp }) => JSON.stringify(stamp.settings)).values(),
    ].flatMap((alike) => alike.slice(0, -1));
    if (!isChosen && choice.superseded && outdated.length > 0)
      return [holding(outdated, { name: `${name}, as older code read it`, isChosen: true })];
    return [
      holding(version.readings, {
        remove() {
          // Or the next run would store it again.
          const unit = cached.get(version.entry.key);
          if (unit?.source?.digest === version.digest) rmSync(unit.folder, { recursive: true });
          version.readings.forEach(removeEntry);
        },
      }),
    ];
  });
}

/**
 * Those that have rows of their own, and those that say which these are. The last run knows of which nothing remains,
 * for as long as all that replaced them is there.
 */
function neededVersions(versions: Version[], cached: Map<string, FinishedUnit>): Set<Version> {
  const names = new Set(versions.flatMap(({ readings }) => readings.map(nameOf)));
  function isEmpty(unit?: FinishedUnit): boolean {
    const { dataset, same_name, other_names } = unit?.stamp.settings ?? {};
    return (
      unit?.rows?.[String(dataset)] === 0 &&
      [same_name, other_names].flat().every((name) => names.has(String(name)))
    );
  }
  return new Set(
    standingsOf(versions)
      .filter((standing) => !isEmpty(cached.get(remainderKey(standing))))
      .flatMap((standing) => [standing.version, ...replacing(standing), ...standing.others]),
  );
}

function historyHoldings(runs: HistoryEntry[], actuals: HistoryEntry[], { before }: Choice): Holding[] {
  const holdings = [...groupBy(runs, ({ key }) => key)]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(
      ([end, entries]): Holding => ({
        kind: "forecasts",
        name: entries.length === 1 ? "1 run" : `${entries.length} runs`,
        until: end.slice(0, 16),
        bytes: bytesOf(entries),
        isChosen: before !== undefined && end < before,
        remove: () => entries.forEach(removeEntry),
      }),
    );
  if (actuals.length === 0) return holdings;
  // An actual is stored once, whichever forecasts it serves, so they go with the last of those.
  const isChosen = before !== undefined && holdings.every((holding) => holding.isChosen);
  return [
    ...holdings,
    {
      kind: "actuals",
      name: "of all forecasts",
      bytes: bytesOf(actuals),
      isChosen,
      remove: () => actuals.forEach(removeEntry),
    },
  ];
}

/** Only the last is ever read. */
function earlierStates(stage: string, entries: FinishedUnit[], { superseded }: Choice): Holding[] {
  const name = `${entries.length} earlier of ${stage}`;
  const remove = (): void => entries.forEach(removeEntry);
  return entries.length > 0
    ? [{ kind: "states", name, bytes: bytesOf(entries), isChosen: superseded, remove }]
    : [];
}

function sourceHolding(out: string, { name, path }: StoredSource, { aside }: Choice): Holding {
  const folder = storePath(out, name);
  const files = existsSync(folder) ? filesUnder(folder) : [];
  return {
    kind: "source",
    name: `${name}, kept aside: all that was stored of ${path}`,
    bytes: files.reduce((sum, file) => sum + statSync(file).size, 0),
    isChosen: aside,
    remove() {
      const passing = join(storePath(out), ".passing");
      rmSync(passing, { recursive: true, force: true });
      if (existsSync(folder)) renameSync(folder, passing);
      const [inUse, ...others] = readSources(out);
      // The cache was made from the first.
      if (inUse!.name === name) rmSync(statePath(out, "work"), { recursive: true, force: true });
      writeSources(
        out,
        [inUse!, ...others].filter((source) => source.name !== name),
      );
      rmSync(passing, { recursive: true, force: true });
    },
  };
}
