import type { Random } from "../../../random.js";
import type { Examples } from "../../network/network.js";
import { FEATURES, type FleetStatistics, featureWriter } from "./features.js";
import { type RollingStatistics, rollingStatisticsOf } from "./rolling-statistics.js";

/** One burst can be hundreds of scales high, and would otherwise decide the whole fit. */
const LARGEST_TARGET = 20;

/** The value `horizon` buckets after `cutoff`, on the features' scale. NaN in a gap. */
export function targetOf(
  { values, mean, scale }: RollingStatistics,
  cutoff: number,
  horizon: number,
): number {
  const target = (values[cutoff + horizon]! - mean[cutoff]!) / scale[cutoff]!;
  return Math.max(-LARGEST_TARGET, Math.min(LARGEST_TARGET, target));
}

/**
 * At most `limit` examples for each horizon, from all machines. A cutoff's chance grows with its scale,
 * because an error on a busy machine costs more, and the engines take no weights.
 */
export function drawExamples(
  fleetStatistics: FleetStatistics,
  horizons: number[],
  limit: number,
  random: Random,
): Required<Examples>[] {
  const { fleet, spread } = fleetStatistics;
  let totalWeight = 0;
  let cutoffs = 0;
  for (let machine = 0; machine < fleet.machines; machine++) {
    const rolling = rollingStatisticsOf(fleet, machine, spread);
    for (let t = rolling.first; t < fleet.length; t++) {
      if (!varies(rolling, t)) continue;
      totalWeight += rolling.scale[t]!;
      cutoffs++;
    }
  }
  const count = Math.min(limit, cutoffs);
  const drawn = horizons.map(() => ({
    inputs: new Float32Array(count * FEATURES),
    targets: new Float32Array(count),
    cutoffs: new Int32Array(count),
    size: 0,
  }));
  const row = new Float64Array(FEATURES);
  for (let machine = 0; machine < fleet.machines; machine++) {
    const rolling = rollingStatisticsOf(fleet, machine, spread);
    const picks: number[] = [];
    for (let t = rolling.first; t < fleet.length; t++) {
      if (!varies(rolling, t)) continue;
      const expected = (count * rolling.scale[t]!) / totalWeight;
      for (let copies = Math.floor(expected + random()); copies > 0; copies--) picks.push(t);
    }
    drawn.forEach((examples, index) => {
      const horizon = horizons[index]!;
      if (picks.length === 0) return;
      const write = featureWriter(fleetStatistics, rolling, horizon);
      for (const t of picks) {
        if (t + horizon >= fleet.length || examples.size === count) break;
        const target = targetOf(rolling, t, horizon);
        if (Number.isNaN(target)) continue;
        write(row, t);
        for (let feature = 0; feature < FEATURES; feature++)
          examples.inputs[examples.size * FEATURES + feature] = row[feature]!;
        examples.cutoffs[examples.size] = t;
        examples.targets[examples.size++] = target;
      }
    });
  }
  return drawn.map(({ inputs, targets, cutoffs, size }) => ({
    inputs: inputs.subarray(0, size * FEATURES),
    targets: targets.subarray(0, size),
    cutoffs: cutoffs.subarray(0, size),
  }));
}

export function examplesBefore({ inputs, targets, cutoffs }: Required<Examples>, end: number): Examples {
  const rows = [...cutoffs.keys()].filter((row) => cutoffs[row]! < end);
  if (rows.length === cutoffs.length) return { inputs, targets };
  const kept = new Float32Array(rows.length * FEATURES);
  for (const [index, row] of rows.entries())
    kept.set(inputs.subarray(row * FEATURES, (row + 1) * FEATURES), index * FEATURES);
  return { inputs: kept, targets: Float32Array.from(rows, (row) => targets[row]!) };
}

/** A machine that has never varied is forecast by its constant, so it has nothing to teach. */
function varies({ lowest, highest }: RollingStatistics, cutoff: number): boolean {
  return highest[cutoff]! > lowest[cutoff]!;
}
