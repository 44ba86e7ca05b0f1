import { normal, type Random } from "../../../random.js";
import type { Tf } from "../../network/tensorflow.js";
import type { TsaExamples } from "./examples.js";

export interface Directions {
  /** K orthonormal vectors of D. */
  vectors: Float32Array[];
  /** The largest root mean square of the examples along one of them. */
  spread: number;
}

/**
 * Approaches the `k` leading principal components from random directions by subspace iteration,
 * which never forms the D by D covariance.
 */
export function leadingDirections(
  tf: Tf,
  { inputs, count, width }: TsaExamples,
  k: number,
  iterations: number,
  random: Random,
): Directions {
  return tf.tidy(() => {
    const examples = tf.tensor2d(inputs, [count, width]);
    const transposed = tf.transpose(examples);
    const project = (vectors: Float32Array[]) =>
      tf.matMul(tf.stack(vectors.map((v) => tf.tensor1d(v))), transposed);
    let vectors = orthonormalRows(new Float32Array(k * width), width, random);
    for (let iteration = 0; iteration < iterations; iteration++) {
      const stretched = tf.tidy(() => tf.matMul(project(vectors), examples).dataSync() as Float32Array);
      vectors = orthonormalRows(stretched, width, random);
    }
    const variance = tf.max(tf.mean(tf.square(project(vectors)), 1)).dataSync()[0]!;
    return { vectors, spread: Math.sqrt(variance) };
  });
}

/** Modified Gram-Schmidt. A row that adds no direction is drawn afresh, so data of low rank still gives a basis. */
function orthonormalRows(matrix: Float32Array, width: number, random: Random): Float32Array[] {
  const basis: Float64Array[] = [];
  for (let first = 0; first < matrix.length; first += width) {
    let unit = newDirection(Float64Array.from(matrix.subarray(first, first + width)), basis);
    while (!unit) {
      unit = newDirection(
        Float64Array.from({ length: width }, () => normal(random)),
        basis,
      );
    }
    basis.push(unit);
  }
  return basis.map((unit) => Float32Array.from(unit));
}

function newDirection(row: Float64Array, basis: Float64Array[]): Float64Array | undefined {
  const before = Math.sqrt(dot(row, row));
  for (const earlier of basis) {
    const overlap = dot(row, earlier);
    for (let index = 0; index < row.length; index++) row[index]! -= overlap * earlier[index]!;
  }
  const after = Math.sqrt(dot(row, row));
  return after > 1e-6 * before ? row.map((value) => value / after) : undefined;
}

function dot(left: Float64Array, right: Float64Array): number {
  let sum = 0;
  for (let index = 0; index < left.length; index++) sum += left[index]! * right[index]!;
  return sum;
}
