// DuckDB's reader spends most of its time on the fields of task_usage that nothing uses. This skips them, and needs
// no scratch file. The bytes go from zlib through a WebAssembly kernel into DuckDB's vectors; no row becomes a value here.

import { readFile } from "node:fs/promises";
import { Writable } from "node:stream";
import {
  BIGINT,
  type DuckDBAppender,
  DuckDBDataChunk,
  type DuckDBType,
  DuckDBTypeId,
  quotedIdentifier,
} from "@duckdb/node-api";
import bindings from "@duckdb/node-bindings";
import { MOST_PIECE_BYTES, type UnpackOptions, unpack } from "../../files/unpack.js";
import { packagePath } from "../../package-root.js";
import type { Database } from "../../tables/database.js";

/** kernel/numbers.ts describes these. */
interface Kernel {
  memory: { buffer: ArrayBuffer };
  rows: { value: number };
  allocate(bytes: number): number;
  parse(at: number, end: number, kinds: number, columns: number, vectors: number): number;
}

declare const WebAssembly: { instantiate(code: Buffer): Promise<{ instance: { exports: Kernel } }> };

const KINDS: Partial<Record<DuckDBTypeId, number>> = {
  [DuckDBTypeId.INTEGER]: 1,
  [DuckDBTypeId.BIGINT]: 2,
  [DuckDBTypeId.DOUBLE]: 3,
};
const VALUE_BYTES = 2048 * 8;
const FLAG_BYTES = 2048 / 8;
const NO_NULLS = Buffer.alloc(FLAG_BYTES, 0xff);
const LF = 10;

class IrregularLine extends Error {}

export interface Field {
  name: string;
  type: DuckDBType;
}

/**
 * Loads the numeric fields of a comma-separated file into the table `numbers`, and returns the file's SHA-256.
 * It gives up, and returns nothing, at a line that is not all plain numbers.
 */
export async function loadNumbers(
  db: Database,
  source: string,
  declared: Field[],
  options: UnpackOptions,
): Promise<string | undefined> {
  // The kernel takes no number past 16 digits, and DuckDB computes faster with signed ones.
  const fields = declared.map(({ name, type }) => ({
    name,
    type: type.typeId === DuckDBTypeId.UBIGINT ? BIGINT : type,
  }));
  const columns = fields.filter(({ type }) => KINDS[type.typeId]);
  await db.run(
    `CREATE TABLE numbers (${columns.map(({ name, type }) => `${quotedIdentifier(name)} ${type}`).join(", ")})`,
  );
  const { instance } = await WebAssembly.instantiate(
    await readFile(packagePath("dist", "formats", "google-2011", "numbers.wasm")),
  );
  const appender = await db.createAppender("numbers");
  try {
    return await unpack(source, lineLoader(instance.exports, fields, appender), options);
  } catch (error) {
    if (error instanceof IrregularLine) return undefined;
    throw error;
  } finally {
    appender.closeSync();
  }
}

function lineLoader(kernel: Kernel, fields: Field[], appender: DuckDBAppender): Writable {
  const kinds = kernel.allocate(fields.length);
  const vectors = kernel.allocate(fields.length * (VALUE_BYTES + FLAG_BYTES));
  // Holds an unfinished line and the next piece, and leaves the kernel room to read ahead.
  const text = kernel.allocate(2 * MOST_PIECE_BYTES + 128);
  const { buffer } = kernel.memory;
  const memory = Buffer.from(buffer);
  memory.set(
    fields.map(({ type }) => KINDS[type.typeId] ?? 0),
    kinds,
  );
  const kept = [...fields.entries()].filter(([, { type }]) => KINDS[type.typeId]);
  const chunk = DuckDBDataChunk.create(kept.map(([, { type }]) => type));
  let end = text;

  function appendVectors(rows: number): void {
    chunk.reset();
    chunk.rowCount = rows;
    for (const [column, [position, { type }]] of kept.entries()) {
      const vector = bindings.data_chunk_get_vector(chunk.chunk, column);
      const values = vectors + position * (VALUE_BYTES + FLAG_BYTES);
      const width = type.typeId === DuckDBTypeId.INTEGER ? 4 : 8;
      bindings.copy_data_to_vector(vector, 0, buffer, values, rows * width);
      // DuckDB appends a vector without flags faster.
      if (NO_NULLS.compare(memory, values + VALUE_BYTES, values + VALUE_BYTES + FLAG_BYTES) === 0) continue;
      bindings.vector_ensure_validity_writable(vector);
      bindings.copy_data_to_vector_validity(vector, 0, buffer, values + VALUE_BYTES, FLAG_BYTES);
    }
    appender.appendDataChunk(chunk);
  }

  function load(piece: Buffer): void {
    end += piece.copy(memory, end);
    const linesEnd = text + memory.subarray(text, end).lastIndexOf(LF) + 1;
    for (let at = text; at < linesEnd; ) {
      at = kernel.parse(at, linesEnd, kinds, fields.length, vectors);
      if (at === 0) throw new IrregularLine();
      appendVectors(kernel.rows.value);
    }
    end = text + memory.copy(memory, text, linesEnd, end);
    if (end - text > MOST_PIECE_BYTES) throw new IrregularLine();
  }

  const attempt = (piece: Buffer, done: (error?: Error) => void): void => {
    try {
      // A failure upstream may have closed the appender since this piece came.
      if (!loader.destroyed) load(piece);
    } catch (error) {
      done(error as Error);
      return;
    }
    done();
  };
  const loader = new Writable({
    highWaterMark: 4 * MOST_PIECE_BYTES,
    // zlib starts on its next piece only once this returns, so parsing waits a turn and then runs beside it.
    write: (piece: Buffer, _, done) => void setImmediate(attempt, piece, done),
    final: (done) => attempt(Buffer.from(end > text ? "\n" : ""), done),
  });
  return loader;
}
