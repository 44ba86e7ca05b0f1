// Tiles of C += A B whose sums stay in registers. A is read a float at a time, so it may have any
// strides; rows of B and C are read as vectors. `bEnd` is where the column of B that starts at `b` ends.

import { VECTOR } from "./memory";
import { addScaled } from "./multiply-add";

/** Eight sums, two vectors of B and one of A: about the most that x64's 16 registers hold. */
export function addTile4x8(
  c: usize,
  cRow: usize,
  a: usize,
  aRow: usize,
  aColumn: usize,
  b: usize,
  bRow: usize,
  bEnd: usize,
): void {
  const c1 = c + cRow;
  const c2 = c1 + cRow;
  const c3 = c2 + cRow;
  let left0 = v128.load(c);
  let left1 = v128.load(c1);
  let left2 = v128.load(c2);
  let left3 = v128.load(c3);
  let right0 = v128.load(c, VECTOR);
  let right1 = v128.load(c1, VECTOR);
  let right2 = v128.load(c2, VECTOR);
  let right3 = v128.load(c3, VECTOR);
  const aRow2 = aRow * 2;
  const aRow3 = aRow * 3;
  do {
    const left = v128.load(b);
    const right = v128.load(b, VECTOR);
    let scale = v128.load32_splat(a);
    left0 = addScaled(left0, scale, left);
    right0 = addScaled(right0, scale, right);
    scale = v128.load32_splat(a + aRow);
    left1 = addScaled(left1, scale, left);
    right1 = addScaled(right1, scale, right);
    scale = v128.load32_splat(a + aRow2);
    left2 = addScaled(left2, scale, left);
    right2 = addScaled(right2, scale, right);
    scale = v128.load32_splat(a + aRow3);
    left3 = addScaled(left3, scale, left);
    right3 = addScaled(right3, scale, right);
    a += aColumn;
    b += bRow;
  } while (b !== bEnd);
  v128.store(c, left0);
  v128.store(c1, left1);
  v128.store(c2, left2);
  v128.store(c3, left3);
  v128.store(c, right0, VECTOR);
  v128.store(c1, right1, VECTOR);
  v128.store(c2, right2, VECTOR);
  v128.store(c3, right3, VECTOR);
}

export function addTile1x16(c: usize, a: usize, aColumn: usize, b: usize, bRow: usize, bEnd: usize): void {
  let sum0 = v128.load(c);
  let sum1 = v128.load(c, VECTOR);
  let sum2 = v128.load(c, 2 * VECTOR);
  let sum3 = v128.load(c, 3 * VECTOR);
  do {
    const scale = v128.load32_splat(a);
    sum0 = addScaled(sum0, scale, v128.load(b));
    sum1 = addScaled(sum1, scale, v128.load(b, VECTOR));
    sum2 = addScaled(sum2, scale, v128.load(b, 2 * VECTOR));
    sum3 = addScaled(sum3, scale, v128.load(b, 3 * VECTOR));
    a += aColumn;
    b += bRow;
  } while (b !== bEnd);
  v128.store(c, sum0);
  v128.store(c, sum1, VECTOR);
  v128.store(c, sum2, 2 * VECTOR);
  v128.store(c, sum3, 3 * VECTOR);
}

export function addTile1x8(c: usize, a: usize, aColumn: usize, b: usize, bRow: usize, bEnd: usize): void {
  let sum0 = v128.load(c);
  let sum1 = v128.load(c, VECTOR);
  do {
    const scale = v128.load32_splat(a);
    sum0 = addScaled(sum0, scale, v128.load(b));
    sum1 = addScaled(sum1, scale, v128.load(b, VECTOR));
    a += aColumn;
    b += bRow;
  } while (b !== bEnd);
  v128.store(c, sum0);
  v128.store(c, sum1, VECTOR);
}

export function addTile1x4(c: usize, a: usize, aColumn: usize, b: usize, bRow: usize, bEnd: usize): void {
  let sum = v128.load(c);
  do {
    sum = addScaled(sum, v128.load32_splat(a), v128.load(b));
    a += aColumn;
    b += bRow;
  } while (b !== bEnd);
  v128.store(c, sum);
}
