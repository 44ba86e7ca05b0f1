// Reads the number of `length` bytes that ends before `stop`, as one vector of the 16 bytes up to there.

const ZERO: u8 = 48;
const POINT: u8 = 46;
const E_MINUS: u16 = 0x2d65;

/** Every power of ten that a double holds exactly. */
const POWERS = memory.data<f64>([
  1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19,
  1e20, 1e21, 1e22,
]);

/** The vector at TAILS + n has its last n bytes set. */
const TAILS = memory.data<i64>([0, 0, -1, -1]);

/** Up to 16 digits, or -1. */
export function whole(stop: usize, length: usize): i64 {
  return length > 16 ? -1 : inline.always(lastDigits(v128.load(stop - 16), length));
}

/**
 * A number such as 0.0125 or 2.861e-06, or -1. Up to 15 digits and a power of ten up to 22 are both exact, so their
 * quotient is correctly rounded (Clinger, 1990).
 */
export function decimal(stop: usize, length: usize): f64 {
  const hasExponent = <u32>(length > 4) & <u32>(load<u16>(stop - 4) === E_MINUS);
  const tens = (<u32>load<u8>(stop - 2) - ZERO) * hasExponent;
  const ones = (<u32>load<u8>(stop - 1) - ZERO) * hasExponent;
  stop -= 4 * hasExponent;
  length -= 4 * hasExponent;
  if (length > 15 || tens > 9 || ones > 9) return -1;

  const bytes = v128.load(stop - 16);
  const points = <u32>i8x16.bitmask(v128.and(i8x16.eq(bytes, i8x16.splat(POINT)), v128.load(TAILS + length)));
  const hasPoint = <u32>(points !== 0);
  // The bytes after the last point, or all 16 without one.
  const after: usize = clz(points) - 16;
  // What comes before the point moves up, over it.
  const joined = v128.bitselect(bytes, v128.load(stop - 17), v128.load(TAILS + after));
  const value = inline.always(lastDigits(joined, length - hasPoint));
  const places = after * hasPoint + 10 * tens + ones;
  if (value < 0 || places > 22 || after === 0 || after + 1 === length) return -1;
  return <f64>value / load<f64>(POWERS + places * 8);
}

/** The number in the last `count` bytes, or -1 unless all are digits. */
function lastDigits(bytes: v128, count: usize): i64 {
  const digits = v128.and(i8x16.sub(bytes, i8x16.splat(ZERO)), v128.load(TAILS + count));
  if (v128.any_true(i8x16.sub_sat_u(digits, i8x16.splat(9)))) return -1;
  // Neighbours join into pairs, then fours, then eights.
  const pairs = i16x8.shr_u(i16x8.mul(digits, i16x8.splat(10 * 0x100 + 1)), 8);
  const fours = i32x4.dot_i16x8_s(pairs, i32x4.splat(0x10000 + 100));
  const eights = i32x4.dot_i16x8_s(i16x8.narrow_i32x4_u(fours, fours), i32x4.splat(0x10000 + 10000));
  return <i64>i32x4.extract_lane(eights, 0) * 100000000 + <i64>i32x4.extract_lane(eights, 1);
}
