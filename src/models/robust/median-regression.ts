import { Matrix, solve } from "ml-matrix";

export interface Row {
  inputs: number[];
  target: number;
}

const ROUNDS = 10;
/** Errors below this share of the mean absolute target are charged as squares, which keeps the reweighting finite. */
const SMALL_ERROR = 0.05;

/**
 * Minimises the mean absolute error, as a share of the mean absolute target, plus `ridge / 2` times the
 * squared length of the coefficients, by iteratively reweighted least squares. Without rows they are all 0.
 */
export function medianRegression(rows: Row[], width: number, ridge: number): number[] {
  const typical = rows.reduce((sum, row) => sum + Math.abs(row.target), 0) / rows.length;
  let coefficients = new Array<number>(width).fill(0);
  for (let round = 0; round < ROUNDS && typical > 1e-9; round++) {
    const gram = new Float64Array(width * width);
    const moments = new Float64Array(width);
    for (const { inputs, target } of rows) {
      const share =
        1 / rows.length / Math.max(SMALL_ERROR * typical, Math.abs(target - dot(inputs, coefficients)));
      for (let i = 0; i < width; i++) {
        const weighted = share * inputs[i]!;
        moments[i]! += weighted * target;
        for (let j = 0; j <= i; j++) gram[i * width + j]! += weighted * inputs[j]!;
      }
    }
    for (let i = 0; i < width; i++) {
      gram[i * width + i]! += ridge * typical;
      for (let j = 0; j < i; j++) gram[j * width + i] = gram[i * width + j]!;
    }
    coefficients = solve(Matrix.from1DArray(width, width, gram), Matrix.columnVector(moments)).to1DArray();
  }
  // Adding 0 turns -0, which JSON can't hold, into 0.
  return coefficients.map((coefficient) => coefficient + 0);
}

export function dot(left: number[], right: number[]): number {
  let sum = 0;
  for (let index = 0; index < left.length; index++) sum += left[index]! * right[index]!;
  return sum;
}
