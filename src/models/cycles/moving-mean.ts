/** The mean of the known values among `width` around each bucket. Near an end the window stays whole, and stops there. */
export function movingMean(values: Float64Array, width: number): Float64Array {
  const means = new Float64Array(values.length);
  // Sums of differences stay exact for a constant.
  const base = values.find((value) => !Number.isNaN(value)) ?? 0;
  let sum = 0;
  let count = 0;
  for (let bucket = 0, from = 0, until = 0; bucket < values.length; bucket++) {
    const first = Math.max(0, Math.min(bucket - (width >> 1), values.length - width));
    for (; until < first + width && until < values.length; until++) {
      if (Number.isNaN(values[until])) continue;
      sum += values[until]! - base;
      count++;
    }
    for (; from < first; from++) {
      if (Number.isNaN(values[from])) continue;
      sum -= values[from]! - base;
      count--;
    }
    means[bucket] = count > 0 ? base + sum / count : Number.NaN;
  }
  return means;
}
