// Summaries that skip gaps. Each is NaN when no value is known.

/** Zero for a summary of nothing, which is neutral for a departure from a level. */
export function orZero(value: number): number {
  return Number.isNaN(value) ? 0 : value;
}

export function mean(values: Iterable<number>): number {
  let [sum, count] = [0, 0];
  for (const value of values) {
    if (Number.isNaN(value)) continue;
    sum += value;
    count++;
  }
  return sum / count;
}

export function median(values: ArrayLike<number>): number {
  // A typed array sorts NaN last.
  const sorted = new Float64Array(values).sort();
  let count = sorted.length;
  while (count > 0 && Number.isNaN(sorted[count - 1])) count--;
  return count === 0 ? Number.NaN : (sorted[(count - 1) >> 1]! + sorted[count >> 1]!) / 2;
}

export function meanDistance(values: Float64Array, centre: number): number {
  return mean(values.map((value) => Math.abs(value - centre)));
}

/** The mean of the middle 30% of the weight: as deaf to spikes as a median, and steadier. */
export function middleMean(items: { value: number; weight: number }[]): number {
  const [from, to] = [0.35, 0.65];
  const sorted = items.toSorted((a, b) => a.value - b.value);
  const total = sorted.reduce((sum, { weight }) => sum + weight, 0);
  let [below, covered, average] = [0, 0, 0];
  for (const { value, weight } of sorted) {
    const share = Math.min(below + weight / total, to) - Math.max(below, from);
    below += weight / total;
    if (share <= 0) continue;
    covered += share;
    // A running mean returns equal values exactly.
    average += (share / covered) * (value - average);
  }
  return covered > 0 ? average : Number.NaN;
}
