// Finds a series' cycles. Peaks of the autocorrelation propose lengths, and each is judged by how much of one cycle the
// others predict.

import { observed } from "../history.js";
import { orZero } from "../robust/statistics.js";
import { autocorrelation } from "./autocorrelation.js";
import { bestShaping, departuresOf, judgeShape, removeShape, shapeOf } from "./shape.js";

export interface Cycle {
  /** In buckets. */
  length: number;
  /** The share of the variance around a cycle's mean that the other cycles predict. */
  strength: number;
}

interface Candidate extends Cycle {
  /** A variance that it surely predicts, by which cycles of different lengths compare. */
  worth: number;
}

const MOST_BUCKETS = 20_000;
const ROUNDS = 3;
const PEAKS = 4;
/** A longer cycle has to be worth this much more than one that it holds, and any other than one of the calendar. */
const LEAD = 1.15;
/** One that repeats less often within another is only a part of that one's shape. */
const LEAST_REPEATS = 4;

/** The strongest first. Each is looked for in what the ones before it leave. `calendar` has a day's, a week's or a year's length. */
export function findCycles(
  history: Float64Array,
  calendar: number[],
  isAllowed = (_: number) => true,
): Cycle[] {
  const values = withoutSpikes(
    history.subarray(-Math.max(MOST_BUCKETS, ...calendar.map((length) => 3 * length))),
  );
  const found: Candidate[] = [];
  // A shape holds those of its divisors. What is left next to its own length, or to a multiple, is its drift.
  const isNew = (length: number): boolean =>
    isAllowed(length) &&
    found.every((cycle) => {
      const times = length / cycle.length;
      return (
        cycle.length % length !== 0 &&
        (Number.isInteger(times) || times < 0.9 || Math.abs(times - Math.round(times)) > 0.1)
      );
    });
  for (let round = 0; round < ROUNDS; round++) {
    const next = strongestCycles(values, calendar, isNew).slice(round === 0 ? 0 : -1);
    if (!next[0] || next[0].worth < 0.02 * (found[0]?.worth ?? 0)) break;
    found.push(...next);
    removeShape(values, shapeOf(values, { length: next.at(-1)!.length, reach: 0, trust: 1 }));
  }
  const isPart = ({ length }: Cycle): boolean =>
    !calendar.includes(length) &&
    found.some(
      (long) => long.length > length && long.length % length === 0 && long.length < LEAST_REPEATS * length,
    );
  return found.filter((cycle) => !isPart(cycle)).map(({ length, strength }) => ({ length, strength }));
}

/** The best, after one within it that makes much of it, as a day does of a week. */
function strongestCycles(
  values: Float64Array,
  calendar: number[],
  isNew: (length: number) => boolean,
): Candidate[] {
  const judged = new Map<number, Candidate>();
  const credible = (lengths: number[]): Candidate[] =>
    lengths
      .filter((length) => length >= 2 && 2 * length <= values.length && isNew(length))
      .map((length) => judged.get(length) ?? judged.set(length, judge(values, length, calendar)).get(length)!)
      .filter((cycle) => cycle.strength > leastStrength(cycle.length, values.length, calendar));
  const bestOf = (some: Candidate[]): Candidate | undefined =>
    some.toSorted((a, b) => b.worth - a.worth || a.length - b.length)[0];
  /** Noise moves a broad peak of the autocorrelation. */
  function refined(cycle: Candidate): Candidate {
    const shifts = [0, -1, 1, -3, 3].filter((shift) => 20 * Math.abs(shift) <= cycle.length);
    const better = bestOf(credible(shifts.map((shift) => cycle.length + shift)))!;
    return better === cycle ? cycle : refined(better);
  }
  const partsOf = ({ length }: Cycle): Candidate[] =>
    credible([
      ...[2, 3, 4, 5, 6, 7].map((times) => Math.round(length / times)),
      ...[...judged.keys()].filter((part) => part < length && length % part === 0),
    ]);
  function simplest(cycle: Candidate): Candidate {
    const shorter = bestOf(partsOf(cycle).filter(({ worth }) => LEAD * worth >= cycle.worth));
    return shorter && refined(shorter).length < cycle.length ? simplest(refined(shorter)) : cycle;
  }

  const best = bestOf(credible([...calendar, ...proposals(values)]));
  if (!best) return [];
  const long = simplest(refined(best));
  const inner = bestOf(
    partsOf(long).filter(
      ({ length, worth }) =>
        long.length % length === 0 && LEAST_REPEATS * length <= long.length && worth >= 0.3 * long.worth,
    ),
  );
  return inner ? [simplest(inner), long] : [long];
}

function judge(values: Float64Array, length: number, calendar: number[]): Candidate {
  const isUsual = calendar.includes(length);
  const judged = isUsual ? bestShaping(values, length) : judgeShape(departuresOf(values, length), length, 0);
  const explained = isUsual ? judged.explainedWithTrust : judged.explained;
  // The fewer its repeats, the more of a slow swing a shape takes up by chance.
  const chance = ((judged.variance - explained) * length) / values.length;
  return {
    length,
    strength: orZero(explained / judged.variance),
    worth: isUsual ? LEAD * explained : explained - chance,
  };
}

/** A wandering level can look like two or three cycles, and noise like a faint one. The calendar's are likely to begin with. */
function leastStrength(length: number, buckets: number, calendar: number[]): number {
  const chance = (4 * Math.sqrt(length)) / buckets;
  return calendar.includes(length)
    ? Math.max(chance / 2, 0.02)
    : Math.max(1.5 * chance, 0.05, Math.min(0.8, (2.2 * length) / buckets));
}

/** A copy. One outlier would otherwise be most of the variance. */
function withoutSpikes(values: Float64Array): Float64Array {
  const sorted = observed(values).sort();
  const at = (share: number): number => sorted[Math.round(share * (sorted.length - 1))]!;
  // A cycle may be one spike long, so only as many are cut as could not make one.
  const cut = Math.min(0.005, 3 / sorted.length);
  const [low, high] = [at(cut), at(1 - cut)];
  return low < high ? values.map((value) => Math.max(low, Math.min(high, value))) : values.slice();
}

/** The highest peaks at each of some scales, since a slow swing hides the peaks of a fast one. */
function proposals(values: Float64Array): number[] {
  const lengths: number[] = [];
  for (let width = values.length >> 1; width >= 4; width >>= 3) {
    const byLag = autocorrelation(departuresOf(values, width).map(orZero));
    const peaks: number[] = [];
    // Each stretch over which it is positive has one.
    for (let lag = byLag.findIndex((share) => share < 0), peak = 0; lag > 0 && lag < byLag.length; lag++) {
      if (byLag[lag]! > 0 && (peak === 0 || byLag[lag]! > byLag[peak]!)) peak = lag;
      if (peak === 0 || (byLag[lag]! > 0 && lag < byLag.length - 1)) continue;
      peaks.push(peak);
      peak = 0;
    }
    const highest = peaks.sort((a, b) => byLag[b]! - byLag[a]!).slice(0, PEAKS);
    // A multiple of a length gives it more exactly.
    lengths.push(
      ...highest,
      ...highest.map((lag) => Math.round(lag / Math.max(1, Math.round(lag / highest[0]!)))),
    );
  }
  return lengths;
}
