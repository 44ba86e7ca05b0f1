// y = x W + b, for x [rows, depth] and W [depth, width]. `width` is in bytes and whole vectors.

import { repeatRow } from "./memory";
import { addColumnSums, addProduct, addTransposedProduct } from "./products";

export function applyAffine(
  y: usize,
  x: usize,
  xRow: usize,
  w: usize,
  b: usize,
  rows: i32,
  depth: i32,
  width: usize,
): void {
  repeatRow(y, b, width, rows);
  addProduct(y, width, x, xRow, w, width, rows, depth, width);
}

/** Adds to the gradients of W and b, given that of y. */
export function addAffineGradients(
  dY: usize,
  x: usize,
  xRow: usize,
  dW: usize,
  dB: usize,
  rows: i32,
  depth: i32,
  width: usize,
): void {
  addTransposedProduct(dW, width, x, xRow, dY, width, depth, rows, width);
  addColumnSums(dB, dY, rows, width);
}
