// Turns comma-separated lines of plain numbers into DuckDB's column vectors. It takes only what it is sure to
// read as DuckDB would, and calls all else irregular. Fields vary in length, so a loop over their bytes would
// keep mispredicting its end. This finds all field ends first, and then reads each number in one go.

import { decimal, whole } from "./digits";

// A column's kind. Any other is DOUBLE.
const SKIPPED: u8 = 0;
const INTEGER: u8 = 1;
const BIGINT: u8 = 2;

const COMMA: u8 = 44;
const LF: u8 = 10;

/** DuckDB's vector size. A column takes 8 bytes a row, then a bit a row that is set where it is not null. */
const VECTOR_ROWS: usize = 2048;
const VALUE_BYTES: usize = VECTOR_ROWS * 8;
const COLUMN_BYTES: usize = VALUE_BYTES + VECTOR_ROWS / 8;

const BLOCK: usize = 64;
const MOST_COLUMNS: usize = 32;
/** Where each field starts, and after the last where the next would. */
const STARTS = memory.data(<i32>(VECTOR_ROWS * MOST_COLUMNS + 2 * BLOCK) * 4, 4);

export let rows: usize = 0;

export function allocate(bytes: usize): usize {
  return heap.alloc(bytes);
}

/**
 * Fills one vector per column from the lines between `at` and `end`. The last ends in a line feed, and 64 more bytes
 * can be read. Sets `rows` and returns where the next line starts, or 0 at an irregular line.
 */
export function parse(at: usize, end: usize, kinds: usize, columns: usize, vectors: usize): usize {
  if (!findFields(at, end, columns)) return 0;
  for (let column: usize = 0; column < columns; column++) {
    const kind = load<u8>(kinds + column);
    if (kind === SKIPPED) continue;
    if (!fillVector(vectors + column * COLUMN_BYTES, kind, STARTS + column * 4, columns * 4)) return 0;
  }
  return load<usize>(STARTS + rows * columns * 4);
}

/** Fills STARTS for nearly a vector of lines, and sets `rows`. Returns whether each has `columns` fields. */
function findFields(at: usize, end: usize, columns: usize): bool {
  store<usize>(STARTS, at);
  let fields: usize = 0;
  let lines: usize = 0;
  for (; at < end && lines <= VECTOR_ROWS - BLOCK; at += BLOCK) {
    if (fields > VECTOR_ROWS * MOST_COLUMNS) return false;
    const inside: u64 = end - at < BLOCK ? ((<u64>1) << (<u64>(end - at))) - 1 : u64.MAX_VALUE;
    const lineEnds = inline.always(marks(at, LF)) & inside;
    let ends = lineEnds | (inline.always(marks(at, COMMA)) & inside);
    let slot = STARTS + (fields + 1) * 4;
    fields += <usize>popcnt(ends);
    lines += <usize>popcnt(lineEnds);
    // Twelve a turn, which is all that most blocks have. The next block writes over those too many.
    do {
      ends = inline.always(storeFour(slot, at + 1, ends));
      ends = inline.always(storeFour(slot + 16, at + 1, ends));
      ends = inline.always(storeFour(slot + 32, at + 1, ends));
      slot += 48;
    } while (ends !== 0);
  }
  if (lines * columns > fields) return false;
  // There are no other line feeds than these, so every other field ends in a comma.
  for (let line: usize = 1; line <= lines; line++) {
    if (load<u8>(load<usize>(STARTS + line * columns * 4) - 1) !== LF) return false;
  }
  rows = lines;
  return true;
}

/** A bit for each byte of a block that is `mark`. */
function marks(at: usize, mark: u8): u64 {
  const wanted = i8x16.splat(mark);
  return (
    <u64>i8x16.bitmask(i8x16.eq(v128.load(at), wanted)) |
    ((<u64>i8x16.bitmask(i8x16.eq(v128.load(at, 16), wanted))) << 16) |
    ((<u64>i8x16.bitmask(i8x16.eq(v128.load(at, 32), wanted))) << 32) |
    ((<u64>i8x16.bitmask(i8x16.eq(v128.load(at, 48), wanted))) << 48)
  );
}

/** Stores the places of the four lowest bits, counted from `base`, and returns the other bits. */
function storeFour(slot: usize, base: usize, bits: u64): u64 {
  store<usize>(slot, base + <usize>ctz(bits));
  bits &= bits - 1;
  store<usize>(slot, base + <usize>ctz(bits), 4);
  bits &= bits - 1;
  store<usize>(slot, base + <usize>ctz(bits), 8);
  bits &= bits - 1;
  store<usize>(slot, base + <usize>ctz(bits), 12);
  return bits & (bits - 1);
}

/** Reads one column, whose first field's start is at `slot`. Returns whether every field was empty or a plain number. */
function fillVector(vector: usize, kind: u8, slot: usize, stride: usize): bool {
  memory.fill(vector + VALUE_BYTES, 0xff, VECTOR_ROWS / 8);
  const count = rows;
  for (let row: usize = 0; row < count; row++, slot += stride) {
    const stop = load<usize>(slot, 4) - 1;
    const length = stop - load<usize>(slot);
    if (length === 0) {
      const flags = vector + VALUE_BYTES + (row >> 3);
      store<u8>(flags, <u32>load<u8>(flags) & ~(1 << (<u32>row & 7)));
    } else if (kind === INTEGER || kind === BIGINT) {
      const value = inline.always(whole(stop, length));
      if (value < 0) return false;
      if (kind === BIGINT) store<i64>(vector + row * 8, value);
      else if (value <= i32.MAX_VALUE) store<i32>(vector + row * 4, <i32>value);
      else return false;
    } else {
      const value = inline.always(decimal(stop, length));
      if (value < 0) return false;
      store<f64>(vector + row * 8, value);
    }
  }
  return true;
}
