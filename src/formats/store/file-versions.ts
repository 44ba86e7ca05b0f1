// Which of the stored files count. A name may have had several contents, each a version, and a version may have been
// read with several settings, each an entry of the store.

import { groupBy } from "../../group-by.js";
import type { Entry } from "../../runner/store-entries.js";
import type { UnitRecord } from "../../runner/unit.js";

/** Times are null for a file without rows. */
export interface Span {
  first_us: number | null;
  /** From here to `last_us` the file holds every row. */
  covered_from_us: number | null;
  last_us: number | null;
  first_id: string | null;
}

export type FileEntry = Entry<{
  span: Span;
  /** Where the source was. */
  source: string;
  /** The places that had this content, and had lost it when it first came here. */
  renames: string[];
}>;

export interface Version {
  place: string;
  digest: string;
  /** The last seen last, and the one that counts. */
  readings: FileEntry[];
  entry: FileEntry;
  isPresent: boolean;
}

/** What counts of a version that the source no longer has: all but what these others replace. */
export interface Standing {
  version: Version;
  /** Later contents of its name. */
  later: Version[];
  /** Files of other names that may turn out to be this one. */
  others: Version[];
}

/** Files of the same place follow each other. It is a part's number, or else the name. */
export function placeOf({ key, stamp }: UnitRecord): string {
  return stamp.settings.part === undefined ? key : `part ${stamp.settings.part}`;
}

export const versionKey = (unit: UnitRecord): string => `${placeOf(unit)} ${unit.source!.digest}`;

/** In the order in which they were last seen. `present` are the source's files, and `choose` picks a gone one's reading. */
export function versionsOf(
  entries: FileEntry[],
  present: UnitRecord[],
  choose: (readings: FileEntry[]) => FileEntry,
): Version[] {
  const presentKeys = new Set(present.map(versionKey));
  return [...groupBy(entries, versionKey)]
    .map(([key, readings]) => {
      const isPresent = presentKeys.has(key);
      const entry = isPresent ? readings.at(-1)! : choose(readings);
      return { place: placeOf(entry), digest: entry.source!.digest, readings, entry, isPresent };
    })
    .sort(
      (a, b) =>
        Number(a.isPresent) - Number(b.isPresent) || a.readings.at(-1)!.seen - b.readings.at(-1)!.seen,
    );
}

export const spanOf = ({ entry }: Version): Span => entry.about.span;

/** The versions that are gone, but for those that live on under another name. */
export function standingsOf(versions: Version[]): Standing[] {
  if (versions.every(({ isPresent }) => isPresent)) return [];
  const order = new Map(versions.map((version, index) => [version, index]));
  const follows = (version: Version, other: Version): boolean => order.get(other)! > order.get(version)!;
  const byPlace = groupBy(versions, ({ place }) => place);
  const byDigest = groupBy(versions, ({ digest }) => digest);
  const byFirstId = groupBy(versions, (version) => String(spanOf(version).first_id));

  // A file's name may name its machine, so equal files that lay side by side can be two things. Empty parts are, too.
  const isSameAs = (version: Version, other: Version): boolean =>
    spanOf(other).first_id === spanOf(version).first_id ||
    other.readings.some(({ about }) => about.renames.includes(version.place));
  const wasRenamed = (version: Version): boolean =>
    spanOf(version).first_us !== null &&
    byDigest.get(version.digest)!.some((other) => follows(version, other) && isSameAs(version, other));

  return versions
    .filter((version) => !version.isPresent && !wasRenamed(version))
    .map((version) => ({
      version,
      later: byPlace.get(version.place)!.filter((other) => follows(version, other)),
      others: byFirstId
        .get(String(spanOf(version).first_id))!
        .filter(
          (other) =>
            mayHold(spanOf(other), spanOf(version)) &&
            follows(version, other) &&
            other.place !== version.place,
        ),
    }));
}

function mayHold(outer: Span, inner: Span): boolean {
  if (outer.first_us === null || inner.first_us === null) return false;
  return (
    outer.first_us <= inner.first_us &&
    outer.last_us! >= inner.last_us! &&
    outer.covered_from_us! <= inner.last_us!
  );
}

/**
 * Of a version's later ones, the next and those that cover some of its time that none before them does.
 * So the list stops growing when a file that is exported anew each night has moved on.
 */
export function replacing({ version, later }: Standing): Version[] {
  const { first_us, last_us } = spanOf(version);
  let uncovered = first_us === null ? [] : [{ first: first_us, last: last_us! }];
  return later.filter((other, index) => {
    const { covered_from_us: from, last_us: until } = spanOf(other);
    if (from === null || !uncovered.some(({ first, last }) => from <= last && until! >= first))
      return index === 0;
    uncovered = uncovered
      .flatMap(({ first, last }) => [
        { first, last: Math.min(last, from - 1) },
        { first: Math.max(first, until! + 1), last },
      ])
      .filter(({ first, last }) => first <= last);
    return true;
  });
}

/** How tables and messages name a version that its name has left behind. */
export const versionName = (name: string, { digest }: Pick<Version, "digest">): string =>
  `${name}@${digest.slice(0, 8)}`;
