// Ridge regression by its normal equations (Hoerl and Kennard, 1970), which stay small however many rows
// there are.

import { CholeskyDecomposition, Matrix } from "ml-matrix";

/** Adds `weight` times a row's outer product to the lower triangle of X'X, held as [features, features]. */
export function addToGram(gram: Float64Array, row: Float64Array, weight = 1): void {
  const size = row.length;
  for (let i = 0; i < size; i++) {
    const factor = weight * row[i]!;
    for (let j = 0, cell = i * size; j <= i; j++, cell++) gram[cell]! += factor * row[j]!;
  }
}

/** Adds a row times its target to X'y. */
export function addToMoments(moments: Float64Array, row: Float64Array, target: number): void {
  for (let i = 0; i < row.length; i++) moments[i]! += target * row[i]!;
}

export interface RidgeOptions {
  /** Must be positive. */
  penalty: number;
  /** Whether the first feature is an intercept, which goes unpenalised. */
  hasIntercept?: boolean;
  /** Fits only this many leading features. */
  count?: number;
}

export function solveRidge(
  gram: Float64Array,
  moments: Float64Array,
  { penalty, hasIntercept = true, count = moments.length }: RidgeOptions,
): number[] {
  const system = new Matrix(count, count);
  for (let i = 0; i < count; i++) {
    for (let j = 0; j <= i; j++) {
      const value = gram[i * moments.length + j]! + (i === j && (i > 0 || !hasIntercept) ? penalty : 0);
      system.set(i, j, value).set(j, i, value);
    }
  }
  return new CholeskyDecomposition(system)
    .solve(Matrix.columnVector([...moments.subarray(0, count)]))
    .to1DArray();
}
