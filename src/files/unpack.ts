import { createHash } from "node:crypto";
import { createReadStream, createWriteStream } from "node:fs";
import { Duplex, Transform, type Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import { messageOf, TracecastError } from "../errors.js";

/** Of each piece that is passed on. */
export const MOST_PIECE_BYTES = 1 << 20;
/** Each trip to zlib's thread costs as much as unpacking a tenth of a megabyte. */
const GUNZIP_BYTES = 2 * MOST_PIECE_BYTES;
/** No shorter than a piece, so that only the lines that cross a piece's end need measuring. */
const MOST_LINE_BYTES = MOST_PIECE_BYTES;
const [LF, CR] = [10, 13];

/** Turns the decompressed bytes of the file `source` into text that DuckDB can read. */
export type Decoder = (chunks: AsyncIterable<Buffer>, source: string) => AsyncIterable<Buffer | string>;

export interface UnpackOptions {
  decode?: Decoder;
  maxGb: number;
  /** False for a format without lines. */
  hasLines: boolean;
}

/**
 * Copies a raw file to `target` in one read, decompressing a `.gz`, and returns the raw file's SHA-256.
 * DuckDB could read the gzip itself, but it skips the CRC and gives wrong sums from a damaged file.
 */
export async function unpack(
  source: string,
  target: string | Writable,
  options: UnpackOptions,
): Promise<string> {
  const { decode } = options;
  const hash = createHash("sha256");
  const input = createReadStream(source, { highWaterMark: MOST_PIECE_BYTES }).on("data", (chunk) =>
    hash.update(chunk),
  );
  const steps = [
    ...(source.endsWith(".gz") ? [createGunzip({ chunkSize: GUNZIP_BYTES })] : []),
    ...(decode ? [Duplex.from((chunks: AsyncIterable<Buffer>) => decode(chunks, source))] : []),
    withinLimits(source, options),
  ];
  try {
    const output =
      typeof target === "string"
        ? createWriteStream(target, { highWaterMark: 4 * MOST_PIECE_BYTES })
        : target;
    await pipeline([input, ...steps, output]);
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

function withinLimits(source: string, { maxGb, hasLines }: UnpackOptions): Transform {
  let bytes = 0;
  let lineStart = 0;

  function problemWith(chunk: Buffer): string | undefined {
    if (bytes + chunk.length > maxGb * 1e9) {
      return `unpacks to over ${maxGb} GB. Split it, or raise limits.unpacked_gb`;
    }
    if (!hasLines) return undefined;
    const ending = chunk.includes(LF) ? LF : CR;
    const first = chunk.indexOf(ending);
    if (bytes + (first < 0 ? chunk.length : first) - lineStart > MOST_LINE_BYTES) {
      return `has a line of over 1 MiB, from byte ${lineStart} of its text on. Check that it is the right file`;
    }
    if (first >= 0) lineStart = bytes + chunk.lastIndexOf(ending) + 1;
    return undefined;
  }

  return new Transform({
    transform(chunk: Buffer, _, done) {
      for (let start = 0; start < chunk.length; start += MOST_PIECE_BYTES) {
        const piece = chunk.subarray(start, start + MOST_PIECE_BYTES);
        const problem = problemWith(piece);
        if (problem) return done(new TracecastError("input", `${source} ${problem}.`));
        bytes += piece.length;
        this.push(piece);
      }
      done();
    },
  });
}
