import type { Fleet } from "../../../src/models/fleet/fleet.js";
import { normal, seededRandom } from "../../../src/random.js";

export const NOISE = 0.01;

/** Machines that share a cycle of 24 buckets, each at its own level and phase. `edit` may replace any value. */
export function cyclingFleet(
  machines: number,
  length: number,
  edit: (value: number, bucket: number, machine: number) => number = (value) => value,
): Fleet {
  const random = seededRandom("cycling fleet");
  const values = Float32Array.from({ length: length * machines }, (_, index) => {
    const [bucket, machine] = [Math.floor(index / machines), index % machines];
    const cycle = 0.2 * Math.sin((2 * Math.PI * bucket) / 24 + machine);
    return edit(0.3 + 0.02 * machine + cycle + NOISE * normal(random), bucket, machine);
  });
  const hourOfWeek = Float64Array.from({ length: length + 24 }, (_, bucket) => bucket % 168);
  return { machines, length, stepS: 3600, start: 0, values, hourOfWeek };
}

/** Over the actual values that are known. */
export function meanSquaredError(estimates: Float32Array, actual: Float32Array): number {
  const squares = [...estimates].flatMap((estimate, index) =>
    Number.isNaN(actual[index]) ? [] : [(estimate - actual[index]) ** 2],
  );
  return squares.reduce((sum, square) => sum + square, 0) / squares.length;
}
