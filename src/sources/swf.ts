import { headLines } from "./file-head.js";

/** The zone that a log's header names. Its `TimeZone`, an offset, is unreliable and knows no summer time. */
export function swfTimeZone(path: string): string | undefined {
  return headLines(path)
    .map((line) => /^\s*;\s*TimeZoneString\s*:\s*(\S+)/i.exec(line)?.[1])
    .find((zone) => zone !== undefined);
}
