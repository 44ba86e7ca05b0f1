import { Matrix, solve } from "ml-matrix";

export interface Row {
  inputs: number[];
  target: number;
}

const ROUNDS = 7;
/** Errors below this share of the mean absolute target are charged as squares, which keeps the reweighting finite. */
const SMALL_ERROR = 0.05;

/**
 * Minimises the mean absolute error, as a share of the mean absolute target, plus `ridge / 2` times the
 * squared length of the coefficients, by iteratively reweighted least squares. Without rows they are all 0.
 */
export function medianRegression(rows: Row[], width: number, ridge: number): number[] {
  const typical = rows.reduce((sum, row) => sum + Math.abs(row.target), 0) / rows.length;
  let coefficients = new Array<number>(width).fill(0);
  const columnOf = (numberOf: (row: Row) => number): Float64Array => {
    const column = new Float64Array(4 * Math.ceil(rows.length / 4));
    for (let row = 0; row < rows.length; row++) column[row] = numberOf(rows[row]!);
    return column;
  };
  const columns = coefficients.map((_, input) => columnOf(({ inputs }) => inputs[input]!));
  const targets = columnOf(({ target }) => target);
  const [shares, weighted] = [targets.slice(), targets.slice()];
  for (let round = 0; round < ROUNDS && typical > 1e-9; round++) {
    const gram = new Float64Array(width * width);
    const moments = new Float64Array(width);
    for (let row = 0; row < rows.length; row++) {
      const miss = Math.abs(targets[row]! - dot(rows[row]!.inputs, coefficients));
      shares[row] = 1 / rows.length / Math.max(SMALL_ERROR * typical, miss);
    }
    for (const [i, column] of columns.entries()) {
      for (let row = 0; row < rows.length; row++) weighted[row] = shares[row]! * column[row]!;
      moments[i] = longDot(weighted, targets);
      for (let j = 0; j <= i; j++) gram[i * width + j] = longDot(weighted, columns[j]!);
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

/** Of columns whose length is a multiple of four. Four sums keep the processor busy, where one would wait for itself. */
function longDot(left: Float64Array, right: Float64Array): number {
  let [a, b, c, d] = [0, 0, 0, 0];
  for (let index = 0; index < left.length; index += 4) {
    a += left[index]! * right[index]!;
    b += left[index + 1]! * right[index + 1]!;
    c += left[index + 2]! * right[index + 2]!;
    d += left[index + 3]! * right[index + 3]!;
  }
  return a + b + c + d;
}

export function dot(left: ArrayLike<number>, right: ArrayLike<number>): number {
  let sum = 0;
  for (let index = 0; index < left.length; index++) sum += left[index]! * right[index]!;
  return sum;
}
