// Logistic regression that corrects given log-odds, with a ridge that draws the correction to 0. It is fitted by
// Newton's method. N counts examples and F inputs.

import { Matrix, solve } from "ml-matrix";

export interface Example {
  /** [F] */
  inputs: ArrayLike<number>;
  /** The log-odds to correct. */
  offset: number;
  outcome: 0 | 1;
  weight: number;
}

const STEPS = 12;
/** A full step overshoots where the offset is far off. */
const LONGEST_STEP = 1.5;

export function probabilityOf({ inputs, offset }: Example, coefficients: number[]): number {
  let odds = offset;
  for (let input = 0; input < coefficients.length; input++) odds += coefficients[input]! * inputs[input]!;
  return 1 / (1 + Math.exp(-odds));
}

/** Returns [F] coefficients. `ridge` is in the units of the examples' weights. */
export function fitLogistic(examples: Example[], ridge: number): number[] {
  const width = examples[0]?.inputs.length ?? 0;
  let coefficients = new Array<number>(width).fill(0);
  for (let step = 0; step < STEPS && width > 0; step++) {
    const gradient = coefficients.map((coefficient) => -ridge * coefficient);
    const curvature = new Float64Array(width * width);
    for (const example of examples) {
      const { inputs, outcome, weight } = example;
      const probability = probabilityOf(example, coefficients);
      for (let row = 0; row < width; row++) {
        const weighted = weight * inputs[row]!;
        if (weighted === 0) continue;
        gradient[row]! += weighted * (outcome - probability);
        const spread = weighted * probability * (1 - probability);
        for (let column = 0; column < width; column++)
          curvature[row * width + column]! += spread * inputs[column]!;
      }
    }
    const hessian = Matrix.from1DArray(width, width, curvature).add(Matrix.eye(width, width, ridge));
    const change = solve(hessian, Matrix.columnVector(gradient)).to1DArray();
    const longest = Math.max(...change.map(Math.abs));
    coefficients = coefficients.map(
      (coefficient, input) => coefficient + change[input]! / Math.max(1, longest / LONGEST_STEP),
    );
    if (longest < 1e-3) break;
  }
  return coefficients;
}
