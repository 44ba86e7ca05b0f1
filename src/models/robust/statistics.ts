// Summaries that skip gaps. Each is NaN when no value is known.

/** Zero for a summary of nothing, which is neutral for a departure from a level. */
export function orZero(value: number): number {
  return Number.isNaN(value) ? 0 : value;
}

export function mean(values: ArrayLike<number>): number {
  let [sum, count] = [0, 0];
  for (let index = 0; index < values.length; index++) {
    if (Number.isNaN(values[index])) continue;
    sum += values[index]!;
    count++;
  }
  return sum / count;
}

/** Models take millions of medians, and an array for each would cost more than the median. */
let scratch = new Float64Array(1024);

/** Of the first `length` values. */
export const median = (values: ArrayLike<number>, length = values.length): number =>
  quantile(values, 0.5, length);

/** Between two values it is their mean. */
export function quantile(values: ArrayLike<number>, share: number, length = values.length): number {
  if (scratch.length < length) scratch = new Float64Array(2 * length);
  const known = scratch;
  let count = 0;
  for (let index = 0; index < length; index++)
    if (!Number.isNaN(values[index])) known[count++] = values[index]!;
  if (count === 0) return Number.NaN;
  const place = Math.ceil(share * (count - 1));
  select(known, count, place);
  if (place === share * (count - 1)) return known[place]!;
  let below = known[0]!;
  for (let index = 1; index < place; index++) if (known[index]! > below) below = known[index]!;
  return (below + known[place]!) / 2;
}

/** Hoare's selection, which takes a fraction of a sort's time. It puts one value in its place, after those below it. */
function select(values: Float64Array, count: number, place: number): void {
  for (let low = 0, high = count - 1; low < high; ) {
    const pivot = values[place]!;
    let left = low;
    let right = high;
    while (left <= right) {
      while (values[left]! < pivot) left++;
      while (values[right]! > pivot) right--;
      if (left > right) break;
      const swapped = values[left]!;
      values[left++] = values[right]!;
      values[right--] = swapped;
    }
    if (right < place) low = left;
    if (left > place) high = right;
  }
}

export function meanDistance(values: Float64Array, centre: number): number {
  return mean(values.map((value) => Math.abs(value - centre)));
}

/** The mean of the middle 30% of the weight: as deaf to spikes as a median, and steadier. It sorts `items`. */
export function middleMean(items: { value: number; weight: number }[]): number {
  const [from, to] = [0.35, 0.65];
  const sorted = items.sort((a, b) => a.value - b.value);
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
