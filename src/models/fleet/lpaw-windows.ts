import type { Examples } from "../network/network.js";
import type { View } from "./lpaw-view.js";
import type { Moment } from "./moments.js";

/** [N, T, K]: the `steps` buckets up to each cutoff. Those before the first bucket are 0, the training mean. */
export function windowsAt(view: View, cutoffs: Moment[], steps: number): Float32Array {
  const size = steps * view.width;
  const windows = new Float32Array(cutoffs.length * size);
  for (const [index, { stream, bucket }] of cutoffs.entries()) {
    const previous = cutoffs[index - 1];
    const follows = previous?.stream === stream && previous.bucket <= bucket;
    const fresh = follows ? Math.min(steps, bucket - previous.bucket) : steps;
    // What overlaps the window before is copied, since encoding costs far more.
    const first = index * size;
    windows.copyWithin(first, first - (steps - fresh) * view.width, first);
    for (let age = 0; age < fresh && age <= bucket; age++) {
      windows.set(view.input({ stream, bucket: bucket - age }), first + size - (age + 1) * view.width);
    }
  }
  return windows;
}

/** Targets are [N, horizons, K], and unknown from bucket `end` on. Cutoffs without any known target are dropped. */
export function examplesAt(
  view: View,
  cutoffs: Moment[],
  steps: number,
  horizons: number[],
  end: number,
): Examples {
  const outputs = horizons.length * view.width;
  const targets = new Float32Array(cutoffs.length * outputs).fill(Number.NaN);
  const kept: Moment[] = [];
  for (const { stream, bucket } of cutoffs) {
    const row = targets.subarray(kept.length * outputs, (kept.length + 1) * outputs);
    for (const [index, horizon] of horizons.entries()) {
      if (bucket + horizon < end)
        row.set(view.target({ stream, bucket: bucket + horizon }), index * view.width);
    }
    if (!row.every(Number.isNaN)) kept.push({ stream, bucket });
  }
  return { inputs: windowsAt(view, kept, steps), targets: targets.subarray(0, kept.length * outputs) };
}
