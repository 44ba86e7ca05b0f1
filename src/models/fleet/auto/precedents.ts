// What followed like moments in one machine's own past: a table that keeps learning after the fit.

type Statistics = Record<"values" | "last" | "mean" | "scale", Float64Array> & { first: number };

/** The borders between levels, in scales above the mean. */
const BORDERS = [-0.5, 0, 0.5, 1.5, 3];
/** The kinds that one level divides into. */
const KINDS_PER_LEVEL = 8;

/** [L]: each bucket's kind, by its level and the time since the last jump, in powers of two. */
export function fillKindsByAge(kinds: Int32Array, { last, mean, scale, first }: Statistics): void {
  let age = 1;
  for (let t = first + 1; t < last.length; t++) {
    age = Math.abs(last[t]! - last[t - 1]!) > scale[t]! ? 1 : age + 1;
    kinds[t] =
      levelOf((last[t]! - mean[t]!) / scale[t]!) * KINDS_PER_LEVEL +
      Math.min(KINDS_PER_LEVEL - 1, 31 - Math.clz32(age));
  }
}

/** [L]: each bucket's kind, by its level and the level of the 12 buckets before, which tells a spike from a plateau. */
export function fillKindsByRunUp(kinds: Int32Array, { last, mean, scale, first }: Statistics): void {
  let runUp = last[first] ?? 0;
  for (let t = first; t < last.length; t++) {
    kinds[t] =
      levelOf((last[t]! - mean[t]!) / scale[t]!) * KINDS_PER_LEVEL + levelOf((runUp - mean[t]!) / scale[t]!);
    runUp += (last[t]! - runUp) / 12;
  }
}

/** [L]: the machine's mean change over `horizon` buckets, after earlier moments of the same kind. */
export function precedentsOf(
  { values, first }: Statistics,
  kinds: Int32Array,
  horizon: number,
): Float64Array {
  const changes = new Float64Array(values.length);
  const sums = new Float64Array((BORDERS.length + 1) * KINDS_PER_LEVEL);
  const counts = new Float64Array(sums.length);
  for (let t = first + horizon; t < values.length; t++) {
    const change = values[t]! - values[t - horizon]!;
    if (!Number.isNaN(change)) {
      sums[kinds[t - horizon]!]! += change;
      counts[kinds[t - horizon]!]!++;
    }
    // Three imagined moments without change temper the first few.
    changes[t] = sums[kinds[t]!]! / (counts[kinds[t]!]! + 3);
  }
  return changes;
}

function levelOf(departure: number): number {
  let level = 0;
  while (level < BORDERS.length && departure > BORDERS[level]!) level++;
  return level;
}
