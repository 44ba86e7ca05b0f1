// Matrix products that add into C, which is [rows, width] with `width` in bytes and whole vectors.
// Every tile adds its terms in the same order, so a row's result does not depend on its batch.

import { bytes, FLOAT, VECTOR } from "./memory";
import { addTile1x4, addTile1x8, addTile1x16, addTile4x8 } from "./product-tiles";

/** Rows of B that are taken at a time, so that they stay in cache while the rows of A pass. */
const DEPTH_BLOCK = 32;

const ONE = memory.data<f32>([1]);

function addRow(c: usize, a: usize, aColumn: usize, b: usize, bRow: usize, depth: i32, width: usize): void {
  const end = c + width;
  const bSize = usize(depth) * bRow;
  for (; c + 4 * VECTOR <= end; c += 4 * VECTOR, b += 4 * VECTOR) {
    inline.always(addTile1x16(c, a, aColumn, b, bRow, b + bSize));
  }
  if (width & (2 * VECTOR)) {
    inline.always(addTile1x8(c, a, aColumn, b, bRow, b + bSize));
    c += 2 * VECTOR;
    b += 2 * VECTOR;
  }
  if (width & VECTOR) inline.always(addTile1x4(c, a, aColumn, b, bRow, b + bSize));
}

function addStrided(
  c: usize,
  cRow: usize,
  a: usize,
  aRow: usize,
  aColumn: usize,
  b: usize,
  bRow: usize,
  rows: i32,
  depth: i32,
  width: usize,
): void {
  const tiledRows = usize(rows & ~3);
  const tiledWidth = width & ~VECTOR;
  for (let left = depth; left > 0; left -= DEPTH_BLOCK) {
    const block = min(left, DEPTH_BLOCK);
    const bSize = usize(block) * bRow;
    for (let row: usize = 0; row < tiledRows; row += 4) {
      for (let at: usize = 0; at < tiledWidth; at += 2 * VECTOR) {
        addTile4x8(c + row * cRow + at, cRow, a + row * aRow, aRow, aColumn, b + at, bRow, b + at + bSize);
      }
    }
    for (let row: usize = tiledWidth < width ? 0 : tiledRows; row < usize(rows); row++) {
      const at = row < tiledRows ? tiledWidth : 0;
      addRow(c + row * cRow + at, a + row * aRow, aColumn, b + at, bRow, block, width - at);
    }
    a += usize(block) * aColumn;
    b += bSize;
  }
}

/** C += A B, for A [rows, depth] and B [depth, width]. Each matrix is followed by its row stride. */
export function addProduct(
  c: usize,
  cRow: usize,
  a: usize,
  aRow: usize,
  b: usize,
  bRow: usize,
  rows: i32,
  depth: i32,
  width: usize,
): void {
  // At batch 1 a product is a few dozen instructions, and a call would cost as much again.
  if (rows === 1) inline.always(addRow(c, a, FLOAT, b, bRow, depth, width));
  else addStrided(c, cRow, a, aRow, FLOAT, b, bRow, rows, depth, width);
}

/** C += Aᵀ B, for A [depth, rows] and B [depth, width]: the gradient of a layer's weights. */
export function addTransposedProduct(
  c: usize,
  cRow: usize,
  a: usize,
  aRow: usize,
  b: usize,
  bRow: usize,
  rows: i32,
  depth: i32,
  width: usize,
): void {
  addStrided(c, cRow, a, FLOAT, aRow, b, bRow, rows, depth, width);
}

/** Adds all rows of B [depth, width] to the row C: the gradient of a layer's bias. */
export function addColumnSums(c: usize, b: usize, depth: i32, width: usize): void {
  addStrided(c, 0, ONE, 0, 0, b, width, 1, depth, width);
}

/** Writes the transpose of `source` [rows, columns]. */
export function transpose(target: usize, targetRow: usize, source: usize, rows: i32, columns: i32): void {
  for (let column = 0; column < columns; column++, target += targetRow) {
    let from = source + bytes(column);
    for (let at: usize = 0; at < bytes(rows); at += FLOAT, from += bytes(columns)) {
      store<f32>(target + at, load<f32>(from));
    }
  }
}
