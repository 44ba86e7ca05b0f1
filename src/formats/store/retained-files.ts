// What the stored files that the source no longer has add to a run's tables.

import { isDeepStrictEqual } from "node:util";
import { TracecastError } from "../../errors.js";
import { someOf } from "../../figures.js";
import type { Retained } from "../../runner/stage.js";
import type { Stamper } from "../../runner/stamp.js";
import { nameOf, requireIntact, storedFiles } from "../../runner/store-entries.js";
import type { FinishedUnit, Json, Unit } from "../../runner/unit.js";
import { TRANSFORM } from "../../stages/sql-stage.js";
import type { Query } from "../../tables/query.js";
import type { InputSettings } from "../settings.js";
import {
  type FileEntry,
  placeOf,
  replacing,
  type Standing,
  spanOf,
  standingsOf,
  type Version,
  versionName,
  versionsOf,
} from "./file-versions.js";
import type { RowKind } from "./row-kinds.js";

export interface StoredStage {
  name: string;
  kind: RowKind;
  /** Settings that all its files have to be read with, or their datasets would not add up. */
  shared: Record<string, Json>;
}

interface Files {
  entries: FileEntry[];
  planned: FinishedUnit[];
  /** Cached, and not in the store. */
  unsaved: FinishedUnit[];
}

export const fileNameOf = ({ stamp, source }: FinishedUnit): string =>
  String(stamp.settings.source_name ?? source!.name);

export function retainedFiles(
  stage: StoredStage,
  files: Files,
  settings: InputSettings,
  stampOf: Stamper,
): Retained {
  const present = files.planned.filter(({ source }) => source);
  const versions = versionsOf(files.entries, present, (readings) => readingFor(readings, stage, settings));
  // A file that is not stored cannot be compared with its name's earlier contents.
  const unstored = new Set(present.map(placeOf));
  for (const { place, isPresent } of versions) if (isPresent) unstored.delete(place);
  const standings = standingsOf(versions).filter(({ version }) => !unstored.has(version.place));
  if (!settings.source.retain) {
    const names = standings.map(standingName);
    const notice = `Retained in the store, and not counted without source.retain: ${someOf(names)}.`;
    return { isOn: false, stored: [], derived: [], notices: names.length > 0 ? [notice] : [] };
  }

  const { remainder } = stage.kind;
  const counted = remainder ? standings : latestParts(standings);
  for (const { version } of counted) requireShared(version, stage);
  const isWhole = ({ later, others }: Standing): boolean => later.length + others.length === 0;
  const older = counted.filter(({ version }) => !isTodaysCode(version.entry, stampOf));
  const names = older.map(standingName);
  const places = new Set([...present.map(placeOf), ...versions.map(({ place }) => place)]);
  return {
    isOn: true,
    stored: [
      ...counted.filter(isWhole).map(({ version }) => requireIntact(version.entry)),
      // Only `status` finds any, since a run stores them first.
      ...files.unsaved.filter((unit) => !places.has(placeOf(unit))),
    ],
    derived: counted
      .filter((standing) => !isWhole(standing))
      .map((standing) => remainderUnit(stage, standing)),
    notices:
      names.length > 0
        ? [
            `Retained as an older tracecast read them, so later fixes do not reach them: ${someOf(names)}. Bring a file back to have it read again.`,
          ]
        : [],
  };
}

/** The reading whose settings are nearest today's, and of those the latest. */
function readingFor(readings: FileEntry[], { shared }: StoredStage, settings: InputSettings): FileEntry {
  if (readings.length === 1) return readings[0]!;
  const today = flatten(settings);
  const distance = ({ stamp }: FileEntry): number => {
    const then = flatten(stamp.settings);
    const differing = Object.keys({ ...then, ...today }).filter(
      (key) => !isDeepStrictEqual(then[key], today[key]),
    );
    return differing.length + (differing.some((key) => key in shared) ? Number.MAX_SAFE_INTEGER / 2 : 0);
  };
  return readings.reduce((best, reading) => (distance(reading) <= distance(best) ? reading : best));
}

/** By dotted name, without the values that stand for "not set". */
function flatten(section: object, prefix = ""): Record<string, unknown> {
  const entries = Object.entries(section).flatMap(([key, value]: [string, unknown]) => {
    if (!value || (Array.isArray(value) && value.length === 0)) return [];
    const isSection = typeof value === "object" && !Array.isArray(value);
    return isSection ? Object.entries(flatten(value, `${prefix}${key}.`)) : [[prefix + key, value]];
  });
  return Object.fromEntries(entries);
}

function requireShared({ entry }: Version, { shared }: StoredStage): void {
  const key = Object.keys(shared).find((key) => !isDeepStrictEqual(entry.stamp.settings[key], shared[key]));
  if (key === undefined) return;
  throw new TracecastError(
    "usage",
    `${entry.source!.name} is retained as it was read with ${key}=${JSON.stringify(entry.stamp.settings[key])}, and is no longer there to read again. Keep that setting, bring the file back, or choose another --out.`,
  );
}

/** A part's latest content replaces the earlier ones whole. Content that moved on to another number does not count. */
function latestParts(standings: Standing[]): Standing[] {
  const live = new Set(standings.map(({ version }) => version));
  return standings
    .filter(({ version, later }) => {
      const last = later.findLast((other) => other.isPresent || live.has(other));
      if (last) requireSameSpan(version, last);
      return !last;
    })
    .map(({ version }) => ({ version, later: [], others: [] }));
}

function requireSameSpan(version: Version, last: Version): void {
  const [old, now] = [spanOf(version), spanOf(last)];
  if (old.first_us === null || now.first_us === null) return;
  if (now.first_us <= old.last_us! && now.last_us! >= old.first_us) return;
  const name = fileNameOf(last.entry);
  throw new TracecastError(
    "input",
    `${name} holds another time than the retained ${version.place}, and a part's number is its place in the trace. Give it the next number, or remove one of the two with tracecast prune --file ${versionName(name, version)} or ${versionName(name, last)}.`,
  );
}

function isTodaysCode({ task, stamp }: FileEntry, stampOf: Stamper): boolean {
  try {
    const queries = Object.keys(stamp.sql).map((file): Query => ({ kind: "read", name: file, file }));
    const today = stampOf({ task: task!, queries, settings: {} }, {});
    return today.code === stamp.code && isDeepStrictEqual(today.sql, stamp.sql);
  } catch {
    // Its task or one of its queries is no longer there.
    return false;
  }
}

function standingName({ version, later }: Standing): string {
  return later.length > 0 ? versionName(fileNameOf(version.entry), version) : fileNameOf(version.entry);
}

export function remainderKey({ version, later }: Standing): string {
  return later.length > 0 ? versionName(version.entry.key, version) : version.entry.key;
}

function remainderUnit({ name: stage, kind }: StoredStage, standing: Standing): Unit {
  const { version, others } = standing;
  const { entry } = version;
  const { dataset, queries } = kind.remainder!;
  const sameName = replacing(standing);
  const unit = remainderKey(standing);
  const name = standingName(standing);
  const { covered_from_us, last_us } = spanOf(version);
  return {
    key: unit,
    task: TRANSFORM,
    queries,
    settings: {
      stage,
      unit,
      table: entry.stamp.settings.table ?? null,
      source_name: name,
      file: name,
      dataset,
      covered_from_us,
      last_us,
      same_name: sameName.map((other) => nameOf(other.entry)),
      other_names: others.map((other) => nameOf(other.entry)),
    },
    stored: {
      earlier: storedFiles(entry, dataset),
      earlier_rejects: storedFiles(entry, "file_rejects"),
      later: [...sameName, ...others].flatMap((other) => storedFiles(other.entry, dataset)),
    },
  };
}
