import { type FleetContext, rewindFleet } from "../fleet.js";
import type { EncodedFleet } from "./encoded-fleet.js";
import { FEATURES, featureWriter, fleetStatisticsOf } from "./features.js";
import { weigh } from "./linear.js";
import { networksAt, type Path } from "./path.js";
import { type RollingStatistics, rollingStatisticsOf } from "./rolling-statistics.js";

/** The forecasts that the join weighs, in order. */
export const MEMBERS = ["network", "own", "view", "pooled", "mean", "level", "last"] as const;

/**
 * [C, M, members] for each of the wanted horizons, in the input's units. `views` has [C, M] for every horizon, at the
 * cutoffs of those that are viewed. It goes machine by machine, so that only one machine's features are held at a time.
 */
export function memberForecasts(
  { horizons, engine }: FleetContext,
  path: Path,
  fleet: EncodedFleet,
  wanted: { index: number; cutoffs: Int32Array; isViewed: boolean }[],
  views: { cutoffs: Int32Array; values: Float32Array[] },
): Float32Array[] {
  const { machines } = fleet;
  const all = wanted.map(({ cutoffs }) => new Float32Array(cutoffs.length * machines * MEMBERS.length));
  const seen = rewindFleet(fleet, Math.max(...wanted.map(({ cutoffs }) => cutoffs.at(-1) ?? 0)) + 1);
  const fleetStatistics = fleetStatisticsOf(seen, path.spread);
  const viewRows = new Int32Array(seen.length);
  for (const [row, cutoff] of views.cutoffs.entries()) viewRows[cutoff] = row;
  const row = new Float64Array(FEATURES);
  const buffer = new Float32Array(Math.max(...wanted.map(({ cutoffs }) => cutoffs.length)) * FEATURES);

  function writeMembers(rolling: RollingStatistics, machine: number, place: number): void {
    const { index: horizonIndex, cutoffs, isViewed } = wanted[place]!;
    if (cutoffs.length === 0) return;
    const inputs = buffer.subarray(0, cutoffs.length * FEATURES);
    const write = featureWriter(fleetStatistics, rolling, horizons[horizonIndex]!);
    for (let index = 0; index < cutoffs.length; index++) {
      if (cutoffs[index]! < rolling.first) row.fill(0);
      else write(row, cutoffs[index]!);
      for (let feature = 0; feature < FEATURES; feature++) inputs[index * FEATURES + feature] = row[feature]!;
    }
    const [forecasts, view] = [all[place]!, views.values[horizonIndex]!];
    const { pooled, own } = path.regressions[horizonIndex]!;
    const ownWeights = own[machine] ?? pooled;
    const corrections = networksAt(path, horizonIndex).map((network) => engine.predict(network, inputs));
    for (let index = 0; index < cutoffs.length; index++) {
      const t = cutoffs[index]!;
      const start = (index * machines + machine) * MEMBERS.length;
      if (t < rolling.first) {
        // The best guess at a machine never seen is what the others are doing.
        forecasts.fill(fleetStatistics.fleetMean[t] ?? 0, start, start + MEMBERS.length);
        continue;
      }
      const linear = weigh(pooled, inputs, index * FEATURES);
      let corrected = linear;
      for (const correction of corrections) corrected += correction[index]! / corrections.length;
      const mean = rolling.mean[t]!;
      const scale = rolling.scale[t]!;
      const viewed = isViewed ? view[viewRows[t]! * machines + machine]! : Number.NaN;
      forecasts[start] = plausible(rolling, t, mean + scale * corrected);
      forecasts[start + 1] = plausible(
        rolling,
        t,
        mean + scale * weigh(ownWeights, inputs, index * FEATURES),
      );
      forecasts[start + 2] = Number.isNaN(viewed) ? rolling.level[t]! : plausible(rolling, t, viewed);
      forecasts[start + 3] = plausible(rolling, t, mean + scale * linear);
      forecasts[start + 4] = mean;
      forecasts[start + 5] = rolling.level[t]!;
      forecasts[start + 6] = rolling.last[t]!;
    }
  }

  for (let machine = 0; machine < machines; machine++) {
    const rolling = rollingStatisticsOf(seen, machine, path.spread);
    for (const place of wanted.keys()) writeMembers(rolling, machine, place);
  }
  return all;
}

/** Keeps a forecast near the machine's range so far: a constant stays that constant, and a trend has room to go on. */
function plausible({ lowest, highest }: RollingStatistics, cutoff: number, forecast: number): number {
  const low = lowest[cutoff]!;
  const high = highest[cutoff]!;
  const room = (high - low) / 2;
  return Math.max(low < 0 ? low - room : Math.max(0, low - room), Math.min(high + room, forecast));
}
