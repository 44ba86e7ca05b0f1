import type { Backlog } from "./backlog.js";

/**
 * A series as it stood at a cutoff. It is all that a model is given, and it offers no way to look past
 * the cutoff.
 */
export interface History {
  /** One value per bucket, from the series' first known one to the cutoff. NaN marks a gap. */
  values: Float64Array;
  /** Local hours since Monday 00:00 for each bucket. It runs on through the horizon. */
  hourOfWeek: Float64Array;
  /** For a series of load, the attempts that ran or waited up to the cutoff. */
  backlog?: Backlog;
  /** The series as it stood when it had only `length` buckets. Late labels may have changed them since. */
  rewind(length: number): History;
}

/** From the end of bucket `knownFrom[i]` on, bucket `position[i]` has the value `y[i]`. Sorted by `knownFrom`. */
export interface Versions {
  position: Int32Array;
  knownFrom: Int32Array;
  y: Float64Array;
}

/** The first `length` buckets of a series whose values are revised over time. */
export function versionedHistory(
  versions: Versions,
  hourOfWeek: Float64Array,
  length: number,
  backlog?: Backlog,
): History {
  const { position, knownFrom, y } = versions;
  const values = new Float64Array(length).fill(Number.NaN);
  for (let row = 0; row < y.length && knownFrom[row]! < length; row++) values[position[row]!] = y[row]!;
  return {
    values,
    hourOfWeek,
    rewind: (earlier) => versionedHistory(versions, hourOfWeek, Math.min(earlier, length), backlog),
    backlog: backlog?.until(length),
  };
}

/** A series whose values never change once their bucket has ended. */
export function plainHistory(values: Float64Array, hourOfWeek: Float64Array): History {
  return { values, hourOfWeek, rewind: (length) => plainHistory(values.subarray(0, length), hourOfWeek) };
}

export function observed(values: Float64Array): Float64Array {
  // A typed array's `filter` and `map` are many times slower than a loop.
  const known = new Float64Array(values.length);
  let count = 0;
  for (let index = 0; index < values.length; index++)
    if (!Number.isNaN(values[index])) known[count++] = values[index]!;
  return known.subarray(0, count);
}

/** Carries the last value over each gap. Buckets before the first value take that one. */
export function fillGaps(values: Float64Array): Float64Array {
  let last = values.find((value) => !Number.isNaN(value)) ?? 0;
  const filled = values.slice();
  for (let index = 0; index < filled.length; index++) {
    if (Number.isNaN(filled[index])) filled[index] = last;
    else last = filled[index]!;
  }
  return filled;
}

/** A history whose values, however far it is rewound, have passed through `change`. */
export function changedHistory(history: History, change: (values: Float64Array) => Float64Array): History {
  return {
    ...history,
    values: change(history.values),
    rewind: (length) => changedHistory(history.rewind(length), change),
  };
}
