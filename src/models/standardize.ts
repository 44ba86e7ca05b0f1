import { observed } from "./history.js";

/** `spread` is the standard deviation. It is exactly 0 for a constant series. */
export interface Standardizer {
  mean: number;
  spread: number;
}

export function fitStandardizer(values: Float64Array): Standardizer {
  const known = observed(values);
  // Summing offsets keeps a constant's mean exact, which summing the values does not.
  const first = known[0] ?? 0;
  const mean = first + known.reduce((sum, value) => sum + (value - first) / known.length, 0);
  const variance = known.reduce((sum, value) => sum + (value - mean) ** 2 / known.length, 0);
  return { mean, spread: Math.sqrt(variance) };
}

/** Gaps stay NaN. */
export function standardize(values: Float64Array, { mean, spread }: Standardizer): Float64Array {
  return values.map((value) => (value - mean) / (spread || 1));
}

/** The last `count` values in standard units, with the last known one carried over gaps and the first one back. */
export function recentStandardized(
  values: Float64Array,
  count: number,
  { mean, spread }: Standardizer,
): Float64Array {
  const start = values.length - count;
  let anchor = start;
  while (anchor >= 0 && Number.isNaN(values[anchor])) anchor--;
  let last = values[anchor] ?? values.find((value) => !Number.isNaN(value)) ?? mean;
  const recent = new Float64Array(count);
  for (let index = 0; index < count; index++) {
    if (start + index >= 0 && !Number.isNaN(values[start + index])) last = values[start + index]!;
    recent[index] = (last - mean) / (spread || 1);
  }
  return recent;
}
