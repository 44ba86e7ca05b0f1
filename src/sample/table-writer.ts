import { createHash } from "node:crypto";
import { createWriteStream } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { SECOND_US, WINDOW_START_US } from "./trace-time.js";

export interface RowSink {
  /** Rows must come in order of time, which selects their part. */
  add(timeUs: number, row: string): void;
}

export interface WrittenFile {
  /** Relative to the trace's folder, with forward slashes. */
  path: string;
  sha256: string;
  bytes: number;
}

export interface TableWriter extends RowSink {
  readonly rowCount: number;
  /** Hands the added rows to the compressor once enough have gathered. */
  flush(): Promise<void>;
  /** Writes the rest, with an empty file for each part that has no rows. */
  finish(): Promise<WrittenFile[]>;
  /** Closes the open file after a failure. */
  abandon(): Promise<void>;
}

const BATCH_ROWS = 5000;
// zlib returns to the busy main thread whenever its output buffer fills, so a large one lets the two overlap.
const GZIP_BUFFER_BYTES = 8 * 2 ** 20;

/** Writes `table/part-NNNNN-of-NNNNN.csv.gz` under `folder`. The table's folder must exist. */
export function createTableWriter(folder: string, table: string, parts: number, partS: number): TableWriter {
  const files: WrittenFile[] = [];
  const batches: { part: number; rows: string[] }[] = [];
  const fiveDigits = (count: number): string => String(count).padStart(5, "0");
  let open: PartFile | null = null;

  async function closePartsBefore(part: number): Promise<void> {
    while (files.length < part) {
      files.push(await currentPart().close());
      open = null;
    }
  }

  function currentPart(): PartFile {
    open ??= openPart(folder, `${table}/part-${fiveDigits(files.length)}-of-${fiveDigits(parts)}.csv.gz`);
    return open;
  }

  async function writeBatches(): Promise<void> {
    for (const { part, rows } of batches.splice(0)) {
      await closePartsBefore(part);
      await currentPart().write(`${rows.join("\n")}\n`);
    }
  }

  const writer = {
    rowCount: 0,
    add(timeUs: number, row: string): void {
      const position = Math.floor((timeUs - WINDOW_START_US) / (partS * SECOND_US));
      const part = Math.max(0, Math.min(parts - 1, position));
      if (batches.at(-1)?.part !== part) batches.push({ part, rows: [] });
      batches.at(-1)!.rows.push(row);
      writer.rowCount++;
    },
    async flush(): Promise<void> {
      if (batches.length > 1 || (batches[0]?.rows.length ?? 0) >= BATCH_ROWS) await writeBatches();
    },
    async finish(): Promise<WrittenFile[]> {
      await writeBatches();
      await closePartsBefore(parts);
      return files;
    },
    async abandon(): Promise<void> {
      await open?.abandon();
    },
  };
  return writer;
}

interface PartFile {
  /** Waits for the previous text only, so that one batch is compressed while the next is made. */
  write(text: string): Promise<void>;
  close(): Promise<WrittenFile>;
  abandon(): Promise<void>;
}

function openPart(folder: string, path: string): PartFile {
  const gzip = createGzip({ chunkSize: GZIP_BUFFER_BYTES });
  const hash = createHash("sha256");
  const file = createWriteStream(join(folder, path));
  const closed = pipeline(gzip, file);
  gzip.on("data", (chunk: Buffer) => hash.update(chunk));
  // A failure is reported by the next write or close; until then it must not count as unhandled.
  const settled = closed.catch(() => undefined);
  let written = Promise.resolve();

  return {
    async write(text) {
      await Promise.race([closed, written]);
      written = new Promise((resolve) => gzip.write(text, () => resolve()));
    },
    async close() {
      gzip.end();
      await closed;
      return { path, sha256: hash.digest("hex"), bytes: file.bytesWritten };
    },
    async abandon() {
      gzip.destroy();
      await settled;
    },
  };
}
