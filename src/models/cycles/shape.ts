// A cycle's mean shape: how far each place in it lies from the level around it.

import { orZero } from "../robust/statistics.js";
import { movingMean } from "./moving-mean.js";

/** How a shape is estimated. */
export interface Shaping {
  /** In buckets. */
  length: number;
  /** Each place is averaged with this many on either side. */
  reach: number;
  /** From 0 to 1: how much of the estimate is signal. */
  trust: number;
}

/** From the mean of the cycle around each bucket. */
export function departuresOf(values: Float64Array, length: number): Float64Array {
  const departures = movingMean(values, length);
  for (let bucket = 0; bucket < values.length; bucket++)
    departures[bucket] = values[bucket]! - departures[bucket]!;
  return departures;
}

/** Sums and counts by place, each with its neighbours'. The bucket after the last has place 0. */
function byPlace(departures: Float64Array, length: number, reach: number): [Float64Array, Float64Array] {
  const [sums, counts] = [new Float64Array(length), new Float64Array(length)];
  for (let bucket = departures.length - 1, place = length - 1; bucket >= 0; bucket--) {
    if (!Number.isNaN(departures[bucket])) {
      sums[place]! += departures[bucket]!;
      counts[place]!++;
    }
    place = place === 0 ? length - 1 : place - 1;
  }
  return reach === 0 ? [sums, counts] : [aroundRing(sums, reach), aroundRing(counts, reach)];
}

function aroundRing(ring: Float64Array, reach: number): Float64Array {
  const { length } = ring;
  const sums = new Float64Array(length);
  let sum = 0;
  for (let place = -reach; place < reach; place++) sum += ring[(place + length) % length]!;
  for (let place = 0; place < length; place++) {
    sum += ring[(place + reach) % length]!;
    sums[place] = sum;
    sum -= ring[(place - reach + length) % length]!;
  }
  return sums;
}

/** By place, where the bucket after the last has place 0. */
export function shapeOf(values: Float64Array, { length, reach, trust }: Shaping): Float64Array {
  const [sums, counts] = byPlace(departuresOf(values, length), length, reach);
  for (let place = 0; place < length; place++) sums[place] = orZero((trust * sums[place]!) / counts[place]!);
  return sums;
}

/** Subtracts in place. */
export function removeShape(values: Float64Array, shape: Float64Array): void {
  for (let bucket = values.length - 1, place = shape.length - 1; bucket >= 0; bucket--) {
    values[bucket]! -= shape[place]!;
    place = place === 0 ? shape.length - 1 : place - 1;
  }
}

export interface Judged extends Shaping {
  /** Of the departures, and the part of it that the other cycles predict: as they are, and times `trust`. */
  variance: number;
  explained: number;
  explainedWithTrust: number;
}

/** Cross-validates a shape: each cycle is predicted from the others. */
export function judgeShape(departures: Float64Array, length: number, reach: number): Judged {
  const [sums, counts] = byPlace(departures, length, reach);
  let place = (length - (departures.length % length)) % length;
  let ownSum = 0;
  let ownCount = 0;
  let known = 0;
  let actuals = 0;
  let products = 0;
  let predictions = 0;
  for (let bucket = -reach; bucket < departures.length; bucket++) {
    const entering = bucket + reach < departures.length ? departures[bucket + reach]! : Number.NaN;
    if (!Number.isNaN(entering)) {
      ownSum += entering;
      ownCount++;
    }
    if (bucket < 0) continue;
    const actual = departures[bucket]!;
    if (!Number.isNaN(actual)) {
      const others = counts[place]! - ownCount;
      const predicted = others > 0 ? (sums[place]! - ownSum) / others : 0;
      known++;
      actuals += actual * actual;
      products += actual * predicted;
      predictions += predicted * predicted;
    }
    const leaving = bucket >= reach ? departures[bucket - reach]! : Number.NaN;
    if (!Number.isNaN(leaving)) {
      ownSum -= leaving;
      ownCount--;
    }
    place = place + 1 === length ? 0 : place + 1;
  }
  const trust = Math.max(0, Math.min(1, orZero(products / predictions)));
  return {
    length,
    reach,
    trust,
    variance: orZero(actuals / known),
    explained: orZero((2 * products - predictions) / known),
    explainedWithTrust: orZero((2 * trust * products - trust ** 2 * predictions) / known),
  };
}

/** The reach that cross-validates best. A long cycle seen a few times needs smoothing, and a square wave none. */
export function bestShaping(values: Float64Array, length: number): Judged {
  const departures = departuresOf(values, length);
  let best = judgeShape(departures, length, 0);
  for (let reach = 1; 12 * reach <= length; reach *= 2) {
    const wider = judgeShape(departures, length, reach);
    if (wider.explainedWithTrust > best.explainedWithTrust) best = wider;
  }
  return best;
}
