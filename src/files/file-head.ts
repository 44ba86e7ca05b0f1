import { closeSync, openSync, readSync } from "node:fs";
import { constants, gunzipSync } from "node:zlib";
import { decoderFor } from "./text.js";

const HEAD_BYTES = 1 << 16;

/** The first lines of a file, plain or gzipped, of which the last may be cut short. None if it cannot be read. */
export function headLines(path: string, encoding?: string): string[] {
  const head = Buffer.alloc(HEAD_BYTES);
  try {
    const file = openSync(path, "r");
    const read = head.subarray(0, readSync(file, head));
    closeSync(file);
    const bytes = path.endsWith(".gz") ? gunzipSync(read, { finishFlush: constants.Z_SYNC_FLUSH }) : read;
    return decoderFor(encoding)
      .decode(bytes.subarray(0, 4 * HEAD_BYTES))
      .split(/\r\n?|\n/);
  } catch {
    // The stage that reads the whole file says what is wrong with it.
    return [];
  }
}
