import { normal, type Random, seededRandom } from "../../random.js";
import { checkShape } from "./checks.js";
import type { Network, NetworkShape } from "./network.js";
import { type WeightSpec, weightLayout } from "./weight-layout.js";

/** Starting weights as Keras draws them: Glorot-uniform kernels, an orthogonal recurrence, zero biases. */
export function initialNetwork(shape: NetworkShape, seed: number): Network {
  checkShape(shape);
  const weights = weightLayout(shape).map((spec) => draw(spec, seededRandom(seed, "weights", spec.name)));
  if (shape.cell === "lstm") openForgetGate(weights, shape.units);
  return { shape: { ...shape }, weights };
}

/** A bias of 1 on the second gate lets gradients reach early steps from the start (Gers et al., 2000). */
function openForgetGate([, , bias]: Float32Array[], units: number): void {
  bias!.fill(1, units, 2 * units);
}

function draw({ role, dimensions, size }: WeightSpec, random: Random): Float32Array {
  if (role === "bias") return new Float32Array(size);
  const [rows, columns] = dimensions as [number, number];
  return role === "kernel" ? glorotUniform(rows, columns, random) : orthonormalRows(rows, columns, random);
}

function glorotUniform(rows: number, columns: number, random: Random): Float32Array {
  const limit = Math.sqrt(6 / (rows + columns));
  return Float32Array.from({ length: rows * columns }, () => (2 * random() - 1) * limit);
}

/** Modified Gram-Schmidt on normal draws. Needs no more rows than columns. */
function orthonormalRows(rows: number, columns: number, random: Random): Float32Array {
  const matrix = new Float32Array(rows * columns);
  const basis: Float64Array[] = [];
  for (let index = 0; index < rows; index++) {
    const row = Float64Array.from({ length: columns }, () => normal(random));
    for (const earlier of basis) {
      const overlap = dot(row, earlier);
      for (let column = 0; column < columns; column++) row[column]! -= overlap * earlier[column]!;
    }
    const length = Math.sqrt(dot(row, row));
    const unit = row.map((value) => value / length);
    basis.push(unit);
    matrix.set(unit, index * columns);
  }
  return matrix;
}

function dot(left: Float64Array, right: Float64Array): number {
  let sum = 0;
  for (let index = 0; index < left.length; index++) sum += left[index]! * right[index]!;
  return sum;
}
