// One faulty reading, a thousand times too high, would spoil a machine's mean and scale for good.

import type { Fleet } from "../fleet.js";
import { jitterOf } from "./jitter.js";

const USUAL_SHARE = 0.999;
const MOST_SAMPLES = 200_000;
const MOST_GROWTH = 4;

/** What nearly all of the fleet's samples stay within, or 0 without any. */
export function usualTopOf({ values }: Fleet): number {
  const step = Math.max(1, values.length / MOST_SAMPLES);
  const sample = new Float32Array(Math.floor(values.length / step));
  for (let index = 0; index < sample.length; index++)
    sample[index] = values[Math.floor((index + jitterOf(index)) * step)]!;
  const sorted = sample.filter((value) => !Number.isNaN(value)).sort();
  return sorted[Math.floor(USUAL_SHARE * sorted.length)] ?? 0;
}

/** Limits each sample to a multiple of `usualTop` or of the sample before, so a real jump gets through in a few buckets. */
export function tame(fleet: Fleet, usualTop: number): Fleet {
  if (usualTop <= 0) return fleet;
  const before = new Float64Array(fleet.machines);
  const values = fleet.values.slice();
  for (let index = 0; index < values.length; ) {
    for (let machine = 0; machine < fleet.machines; machine++, index++) {
      if (Number.isNaN(values[index])) continue;
      before[machine] = Math.min(values[index]!, MOST_GROWTH * Math.max(usualTop, before[machine]!));
      values[index] = before[machine]!;
    }
  }
  return { ...fleet, values };
}
