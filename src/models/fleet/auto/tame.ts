// One faulty reading, a thousand times too high, would spoil a machine's mean and scale for good.

import type { Fleet } from "../fleet.js";

const USUAL_SHARE = 0.999;
const MOST_GROWTH = 4;

/** What nearly all of the fleet's samples stay within, or 0 without any. */
export function usualTopOf({ values }: Fleet): number {
  const sorted = values.filter((value) => !Number.isNaN(value)).sort();
  return sorted[Math.floor(USUAL_SHARE * sorted.length)] ?? 0;
}

/** Limits each sample to a multiple of `usualTop` or of the sample before, so a real jump gets through in a few buckets. */
export function tame(fleet: Fleet, usualTop: number): Fleet {
  if (usualTop <= 0) return fleet;
  const before = new Float64Array(fleet.machines);
  const values = fleet.values.map((value, index) => {
    if (Number.isNaN(value)) return value;
    const machine = index % fleet.machines;
    before[machine] = Math.min(value, MOST_GROWTH * Math.max(usualTop, before[machine]!));
    return before[machine];
  });
  return { ...fleet, values };
}
