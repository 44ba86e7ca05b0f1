// Turns comma-separated lines of plain numbers into DuckDB's column vectors. It takes only what it is sure to
// read as DuckDB would, and calls all else irregular.

// A column's kind. Any other is DOUBLE.
const SKIPPED: u8 = 0;
const INTEGER: u8 = 1;
const BIGINT: u8 = 2;

const COMMA: u8 = 44;
const LF: u8 = 10;

/** DuckDB's vector size. A column takes 8 bytes a row, then a bit a row that is set where it is not null. */
const VECTOR_ROWS = 2048;
const VALUE_BYTES = VECTOR_ROWS * 8;
const COLUMN_BYTES = VALUE_BYTES + VECTOR_ROWS / 8;

/** Every power of ten that a double holds exactly. */
const POWERS = memory.data<f64>([
  1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19,
  1e20, 1e21, 1e22,
]);

export let rows = 0;

export function allocate(bytes: usize): usize {
  return heap.alloc(bytes);
}

/**
 * Fills one vector per column from the lines between `at` and `end`. The last ends in a line feed, and 64 more bytes
 * can be read. Sets `rows` and returns where the next line starts, or 0 at an irregular line.
 */
export function parse(at: usize, end: usize, kinds: usize, columns: i32, vectors: usize): usize {
  for (let column = 0; column < columns; column++) {
    memory.fill(vectors + column * COLUMN_BYTES + VALUE_BYTES, 0xff, VECTOR_ROWS / 8);
  }
  let row = 0;
  let block = at;
  let ends = inline.always(fieldEnds(block));
  for (; row < VECTOR_ROWS && at < end; row++) {
    for (let column = 0; column < columns; column++) {
      while (ends === 0) {
        block += 64;
        ends = inline.always(fieldEnds(block));
      }
      const stop = block + <usize>ctz(ends);
      ends &= ends - 1;
      if (load<u8>(stop) !== (column === columns - 1 ? LF : COMMA)) return 0;
      const kind = load<u8>(kinds + column);
      if (
        kind !== SKIPPED &&
        !inline.always(storeField(at, stop, kind, vectors + column * COLUMN_BYTES, row))
      )
        return 0;
      at = stop + 1;
    }
  }
  rows = row;
  return at;
}

/** A bit for each comma and line feed in 64 bytes. Finding them ahead keeps one field from waiting for the last. */
function fieldEnds(at: usize): u64 {
  return (
    inline.always(endsIn(at)) |
    (inline.always(endsIn(at + 16)) << 16) |
    (inline.always(endsIn(at + 32)) << 32) |
    (inline.always(endsIn(at + 48)) << 48)
  );
}

function endsIn(at: usize): u64 {
  const bytes = v128.load(at);
  return <u64>i8x16.bitmask(v128.or(i8x16.eq(bytes, i8x16.splat(COMMA)), i8x16.eq(bytes, i8x16.splat(LF))));
}

function storeField(at: usize, stop: usize, kind: u8, vector: usize, row: i32): bool {
  if (at === stop) {
    const flags = vector + VALUE_BYTES + (row >> 3);
    store<u8>(flags, <u32>load<u8>(flags) & ~(1 << (row & 7)));
    return true;
  }
  if (kind === INTEGER || kind === BIGINT) {
    const whole = inline.always(digits(at, stop));
    if (kind === INTEGER) store<i32>(vector + row * 4, <i32>whole);
    else store<i64>(vector + row * 8, whole);
    return whole >= 0 && stop - at <= <usize>(kind === INTEGER ? 9 : 18);
  }
  const value = inline.always(decimal(at, stop));
  store<f64>(vector + row * 8, value);
  return value >= 0;
}

/** -1 unless all are digits. */
function digits(at: usize, stop: usize): i64 {
  let value: i64 = 0;
  if (stop - at >= 8) {
    // Eight at once: neighbours join into pairs, then fours, then one number.
    let joined = load<u64>(at) ^ 0x3030303030303030;
    if (((joined + 0x7676767676767676) | joined) & 0x8080808080808080) return -1;
    joined = (joined * 10 + (joined >> 8)) & 0x00ff00ff00ff00ff;
    joined = (joined * 100 + (joined >> 16)) & 0x0000ffff0000ffff;
    value = <i64>((joined * 10000 + (joined >> 32)) & 0xffffffff);
    at += 8;
  }
  for (; at < stop; at++) {
    const digit = <u32>load<u8>(at) - 48;
    if (digit > 9) return -1;
    value = value * 10 + digit;
  }
  return value;
}

/**
 * A number such as 0.0125 or 2.861e-06, or -1. Up to 15 digits and a power of ten up to 22 are both exact, so their
 * quotient is correctly rounded (Clinger, 1990).
 */
function decimal(start: usize, stop: usize): f64 {
  let value: i64 = 0;
  let point: usize = 0;
  let at = start;
  for (; at < stop; at++) {
    const digit = <u32>load<u8>(at) - 48;
    if (digit <= 9) value = value * 10 + digit;
    else if (load<u8>(at) === 46 && point === 0 && at > start) point = at + 1;
    else break;
  }
  if (at === start || at === point || at - start > 15) return -1;
  let places: i64 = point === 0 ? 0 : at - point;
  if (at < stop) {
    // "e-", then one or two digits.
    const exponent = load<u16>(at) === 0x2d65 && stop - at > 2 && stop - at <= 4 ? digits(at + 2, stop) : -1;
    if (exponent < 0) return -1;
    places += exponent;
  }
  return places > 22 ? -1 : <f64>value / load<f64>(POWERS + <usize>places * 8);
}
