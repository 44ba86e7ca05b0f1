import { statfsSync, statSync } from "node:fs";
import { messageOf, TracecastError } from "../errors.js";
import { readBy } from "./datasets.js";
import type { FinishedUnit, Unit } from "./unit.js";

const MB = 1e6;
/** Google's parts unpack to about four times their size. */
const UNPACKED_RATIO = 5;
/** And their partial aggregates take about a tenth of it. */
const KEPT_RATIO = 0.15;

export interface Room {
  out: string;
  scratch: string;
  /** What has to stay free. */
  reserveMb: number;
  /** How many units run at once. */
  slots: number;
}

const sum = (sizes: number[]): number => sizes.reduce((total, size) => total + size, 0);

/** Refuses to start units that would fill a disk, going by the size of what they read. */
export function requireRoom(stage: string, units: Unit[], upstream: FinishedUnit[], room: Room): void {
  const sizeOf = (path: string): number => statSync(path, { throwIfNoEntry: false })?.size ?? 0;
  const sources = units.flatMap(({ source }) => source ?? []);
  const unpacked = units.map(({ source, limits }) =>
    source
      ? Math.min(
          sizeOf(source) * (source.endsWith(".gz") ? UNPACKED_RATIO : 1),
          (limits?.piece_mb ?? Infinity) * MB,
        )
      : 0,
  );
  const read = new Set(units.flatMap((unit) => readBy(unit, upstream)));
  const readBytes = sum([...read].flatMap(({ files }) => Object.values(files).map(({ bytes }) => bytes)));

  const outputBytes = KEPT_RATIO * (sum(sources.map(sizeOf)) + readBytes);
  const scratchBytes = sum(unpacked.sort((a, b) => b - a).slice(0, room.slots));
  const isOneDisk = statSync(room.out).dev === statSync(room.scratch).dev;
  for (const [folder, bytes] of [
    [room.out, outputBytes + (isOneDisk ? scratchBytes : 0)],
    [room.scratch, scratchBytes],
  ] as const) {
    const { bavail, bsize } = statfsSync(folder);
    const [freeMb, neededMb] = [Math.floor((bavail * bsize) / MB), Math.ceil(bytes / MB)];
    if (freeMb >= neededMb + room.reserveMb) continue;
    throw new TracecastError(
      "stage",
      `Stage ${stage} needs about ${neededMb} MB in ${folder}, and limits.min_free_mb keeps ${room.reserveMb} MB more, but ${freeMb} MB are free. Free some space, or move --out or limits.spill_folder.`,
    );
  }
}

/** Whether the system or DuckDB failed for want of space. */
export function isDiskFull(error: unknown): boolean {
  return (
    !(error instanceof TracecastError && error.fault === "input") &&
    /No space left on device|ENOSPC|quota exceeded|EDQUOT/i.test(messageOf(error))
  );
}

export function fullDisk(folders: string[]): TracecastError {
  return new TracecastError(
    "stage",
    `The disk is full under ${folders.join(" or ")}. Free some space and run again; finished work is kept.`,
  );
}
