import { dayOf, type Frame } from "./frame.js";
import { mean, median, quantile } from "./statistics.js";

export interface Moment {
  bucket: number;
  weight: number;
}

const MAX_MOMENTS = 100;
const MATCH_BUCKETS = 24;
const MATCH_SHARPNESS = 3;
const MEMORY_DAYS = 10;
const SAME_WEEKDAY = 4;
/** In days: about 40 minutes. */
const PHASE_WIDTH = 0.03;
/** Keeps a close match in play when it lies at another time of day. */
const ANY_PHASE = 0.01;

/**
 * Returns the buckets most like the last one, among those whose value `lead` buckets on is in the past. Likeness
 * counts the values leading up to each, its place in both cycles, and its age.
 */
export function likeMoments(
  values: Float64Array,
  filled: Float64Array,
  frame: Frame,
): (lead: number) => Moment[] {
  const day = dayOf(frame);
  const calendarWeights = values.map((_, age) => calendarWeight(age, frame));
  return (lead) => {
    const distances = distancesToLast(filled, lead);
    const typical = median(distances) || mean(distances) || 1;
    const weights = new Float64Array(Math.max(0, values.length - lead)).fill(Number.NaN);
    let count = 0;
    for (let bucket = 0; bucket < weights.length; bucket++) {
      if (Number.isNaN(values[bucket])) continue;
      const age = values.length - 1 - bucket;
      const mismatch = (MATCH_SHARPNESS * distances[bucket]!) / typical + age / day / MEMORY_DAYS;
      // The cap keeps weights above 0 when nothing in the past is like the present.
      weights[bucket] = calendarWeights[age]! * Math.exp(-Math.min(mismatch, 500));
      count++;
    }
    const least = count > MAX_MOMENTS ? quantile(weights, 1 - (MAX_MOMENTS + 1) / count) : 0;
    const moments: Moment[] = [];
    for (let bucket = 0; bucket < weights.length; bucket++)
      if (weights[bucket]! >= least) moments.push({ bucket, weight: weights[bucket]! });
    return moments.sort((a, b) => b.weight - a.weight || b.bucket - a.bucket).slice(0, MAX_MOMENTS);
  };
}

/** The further ahead the forecast, the further back the match looks. */
function distancesToLast(values: Float64Array, lead: number): Float64Array {
  const fade = lead / (1 + lead);
  const last = values.length - 1;
  const distances = new Float64Array(values.length);
  for (let back = 0, weight = 1; back < MATCH_BUCKETS && back <= last; back++, weight *= fade) {
    const value = values[last - back]!;
    for (let bucket = 0; bucket < back; bucket++) distances[bucket]! += weight * Math.abs(value - values[0]!);
    for (let bucket = back; bucket <= last; bucket++)
      distances[bucket]! += weight * Math.abs(value - values[bucket - back]!);
  }
  return distances;
}

function calendarWeight(age: number, { cycle, longCycle }: Frame): number {
  if (cycle === 0) return 1;
  const days = Math.round(age / cycle);
  const phase = ANY_PHASE + Math.exp(-Math.abs(age / cycle - days) / PHASE_WIDTH);
  const sameWeekday = longCycle > 0 && days > 0 && (days * cycle) % longCycle === 0;
  return sameWeekday ? SAME_WEEKDAY * phase : phase;
}
