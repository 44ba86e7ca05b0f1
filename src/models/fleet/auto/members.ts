import { type Fleet, type FleetContext, rewindFleet } from "../fleet.js";
import { FEATURES, featureWriter, fleetStatisticsOf } from "./features.js";
import { weigh } from "./linear.js";
import { networksAt, type Path } from "./path.js";
import { type RollingStatistics, rollingStatisticsOf } from "./rolling-statistics.js";

/** The forecasts that the join weighs, in order. */
export const MEMBERS = ["network", "own", "view", "pooled", "mean", "level", "last"] as const;

/**
 * Fills `forecasts`, [C, M, members], for one horizon, in the input's units. `views` is [C, M]. It goes machine by
 * machine, so that only one machine's features are held at a time.
 */
export function writeMembers(
  { horizons, engine }: FleetContext,
  path: Path,
  fleet: Fleet,
  horizonIndex: number,
  { cutoffs, views, forecasts }: { cutoffs: Int32Array; views: Float32Array; forecasts: Float32Array },
): void {
  if (cutoffs.length === 0) return;
  const seen = rewindFleet(fleet, cutoffs.at(-1)! + 1);
  const fleetStatistics = fleetStatisticsOf(seen, path.spread);
  const { pooled, own } = path.regressions[horizonIndex]!;
  const row = new Float64Array(FEATURES);
  const inputs = new Float32Array(cutoffs.length * FEATURES);
  for (let machine = 0; machine < fleet.machines; machine++) {
    const rolling = rollingStatisticsOf(seen, machine, path.spread);
    const write = featureWriter(fleetStatistics, rolling, horizons[horizonIndex]!);
    for (let index = 0; index < cutoffs.length; index++) {
      if (cutoffs[index]! < rolling.first) row.fill(0);
      else write(row, cutoffs[index]!);
      inputs.set(row, index * FEATURES);
    }
    const corrections = networksAt(path, horizonIndex).map((network) => engine.predict(network, inputs));
    for (let index = 0; index < cutoffs.length; index++) {
      const t = cutoffs[index]!;
      const start = (index * fleet.machines + machine) * MEMBERS.length;
      if (t < rolling.first) {
        // The best guess at a machine never seen is what the others are doing.
        forecasts.fill(fleetStatistics.fleetMean[t] ?? 0, start, start + MEMBERS.length);
        continue;
      }
      const linear = weigh(pooled, inputs, index * FEATURES);
      const ownLinear = weigh(own[machine] ?? pooled, inputs, index * FEATURES);
      let corrected = linear;
      for (const correction of corrections) corrected += correction[index]! / corrections.length;
      const mean = rolling.mean[t]!;
      const scale = rolling.scale[t]!;
      forecasts[start] = plausible(rolling, t, mean + scale * corrected);
      forecasts[start + 1] = plausible(rolling, t, mean + scale * ownLinear);
      forecasts[start + 2] = plausible(rolling, t, views[index * fleet.machines + machine]!);
      forecasts[start + 3] = plausible(rolling, t, mean + scale * linear);
      forecasts[start + 4] = mean;
      forecasts[start + 5] = rolling.level[t]!;
      forecasts[start + 6] = rolling.last[t]!;
    }
  }
}

/** Keeps a forecast near the machine's range so far: a constant stays that constant, and a trend has room to go on. */
function plausible({ lowest, highest }: RollingStatistics, cutoff: number, forecast: number): number {
  const low = lowest[cutoff]!;
  const high = highest[cutoff]!;
  const room = (high - low) / 2;
  return Math.max(low < 0 ? low - room : Math.max(0, low - room), Math.min(high + room, forecast));
}
