import { createHash } from "node:crypto";
import { createReadStream, createWriteStream } from "node:fs";
import { Duplex } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import { messageOf, TracecastError } from "../errors.js";

const CHUNK_BYTES = 1 << 20;

/** Turns the decompressed bytes of the file `source` into text that DuckDB can read. */
export type Decoder = (chunks: AsyncIterable<Buffer>, source: string) => AsyncIterable<Buffer | string>;

/**
 * Copies a raw file to `target` in one read, decompressing a `.gz`, and returns the raw file's SHA-256.
 * DuckDB could read the gzip itself, but it skips the CRC and gives wrong sums from a damaged file.
 */
export async function unpack(source: string, target: string, decode?: Decoder): Promise<string> {
  const hash = createHash("sha256");
  const input = createReadStream(source, { highWaterMark: CHUNK_BYTES }).on("data", (chunk) =>
    hash.update(chunk),
  );
  const decoders = [
    ...(source.endsWith(".gz") ? [createGunzip({ chunkSize: CHUNK_BYTES })] : []),
    ...(decode ? [Duplex.from((chunks: AsyncIterable<Buffer>) => decode(chunks, source))] : []),
  ];
  try {
    await pipeline([input, ...decoders, createWriteStream(target, { highWaterMark: 4 * CHUNK_BYTES })]);
  } catch (error) {
    const { code = "", path, syscall } = error as NodeJS.ErrnoException;
    if (code.startsWith("Z_")) {
      throw new TracecastError(
        "input",
        `${source} is not a whole gzip file (${messageOf(error)}). Copy it again.`,
      );
    }
    if (path === source || syscall === "read") {
      throw new TracecastError("input", `Cannot read ${source}: ${messageOf(error)}.`);
    }
    throw error;
  }
  return hash.digest("hex");
}
