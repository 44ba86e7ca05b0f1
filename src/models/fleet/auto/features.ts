// F features describe one machine at one cutoff, for one horizon. All are free of the input's units.

import type { EncodedFleet } from "./encoded-fleet.js";
import { persistenceOf } from "./persistence.js";
import { precedentsOf } from "./precedents.js";
import type { RollingStatistics } from "./rolling-statistics.js";

/** The leading features, which a linear model can weigh: an intercept, then levels and changes in scales. */
export const LEVELS = 27;
export const FEATURES = 36;

/** What the features need besides a machine's own statistics. */
export interface FleetStatistics {
  fleet: EncodedFleet;
  spread: number;
  /** [L]: the mean over machines, carried over buckets without a sample. */
  fleetMean: Float64Array;
  /** [L]: the time of day. */
  sine: Float64Array;
  cosine: Float64Array;
}

export function fleetStatisticsOf(fleet: EncodedFleet, spread: number): FleetStatistics {
  const { length, machines, values } = fleet;
  const fleetMean = new Float64Array(length);
  for (let t = 0; t < length; t++) {
    let total = 0;
    let present = 0;
    for (const value of values.subarray(t * machines, (t + 1) * machines)) {
      if (Number.isNaN(value)) continue;
      total += value;
      present++;
    }
    fleetMean[t] = present ? total / present : (fleetMean[t - 1] ?? 0);
  }
  const angles = fleet.hourOfWeek.map((hour) => (2 * Math.PI * hour) / 24);
  return { fleet, spread, fleetMean, sine: angles.map(Math.sin), cosine: angles.map(Math.cos) };
}

/** Fills `row`, [F], for a cutoff at or after the machine's first sample. */
export type FeatureWriter = (row: Float64Array, cutoff: number) => void;

export function featureWriter(
  fleetStatistics: FleetStatistics,
  rolling: RollingStatistics,
  horizon: number,
): FeatureWriter {
  const { hour, day, first, last, sums, counts, hourly, daily, dailySums } = rolling;
  const { machines, reconstruction } = fleetStatistics.fleet;
  const widths = [0, 1 / 4, 2 / 4, 3 / 4, 1].map((power) => Math.round(6 * (Math.max(day, 48) / 6) ** power));
  widths.push(3 * Math.max(day, 48));
  // How far before the cutoff the target's place in each cycle was last seen.
  const [hourBack, dayBack, weekBack] = [hour, day, 7 * day].map(
    (period) => Math.ceil(horizon / period) * period - horizon,
  ) as [number, number, number];
  const reach = Math.max(1, Math.round(hour / 2));
  const recentPersistence = persistenceOf(rolling, horizon, 24 * horizon);
  const lastingPersistence = persistenceOf(rolling, horizon, Math.max(14 * day, 96 * horizon));
  const changeByAge = precedentsOf(rolling, rolling.kindsByAge, horizon);
  const changeByRunUp = precedentsOf(rolling, rolling.kindsByRunUp, horizon);

  const meanOver = (from: number, to: number, otherwise: number): number => {
    if (to < first) return otherwise;
    const start = Math.max(from, first);
    const count = counts[to + 1]! - counts[start]!;
    return count ? (sums[to + 1]! - sums[start]!) / count : otherwise;
  };
  const dailyOver = (from: number, to: number, otherwise: number): number => {
    if (to < first) return otherwise;
    const start = Math.max(from, first);
    return (dailySums[to + 1]! - dailySums[start]!) / (to + 1 - start);
  };

  return (row, t) => {
    const mean = rolling.mean[t]!;
    const inverse = 1 / rolling.scale[t]!;
    const yesterday = t - dayBack;
    const lastWeek = t - weekBack;
    row[0] = 1;
    for (let lag = 0; lag < 3; lag++) row[1 + lag] = last[Math.max(first, t - lag)]!;
    for (let index = 0; index < 6; index++) row[4 + index] = meanOver(t + 1 - widths[index]!, t, last[t]!);
    row[10] = meanOver(yesterday, yesterday, mean);
    row[11] = meanOver(yesterday - reach, Math.min(t, yesterday + reach), mean);
    row[12] = yesterday < first ? mean : daily[yesterday]!;
    row[13] = dailyOver(yesterday - reach, Math.min(t, yesterday + reach), mean);
    // What is usual at the cutoff tells a burst that is on schedule from one that is not.
    row[14] = t - day < first ? mean : daily[t - day]!;
    row[15] = dailyOver(t - day - 2 * reach, t - day, mean);
    row[16] = t - hourBack < first ? mean : hourly[t - hourBack]!;
    row[17] = t - hour < first ? mean : hourly[t - hour]!;
    row[18] = meanOver(lastWeek - reach, Math.min(t, lastWeek + reach), row[13]);
    row[19] = rolling.peak[t]!;
    row[20] = rolling.trough[t]!;
    for (let index = 1; index <= 20; index++) row[index] = bounded((row[index]! - mean) * inverse);
    row[21] = row[1]! * recentPersistence[t]!;
    row[22] = row[1]! * lastingPersistence[t]!;
    row[23] = bounded(changeByAge[t]! * inverse);
    row[24] = bounded(changeByRunUp[t]! * inverse);
    // Where the rest of the fleet suggests that the machine is, and is heading.
    const cell = t * machines + rolling.machine;
    row[25] = bounded((reconstruction[cell]! - last[t]!) * inverse) || 0;
    row[26] =
      t === 0 ? 0 : bounded((reconstruction[cell]! - reconstruction[cell - machines]!) * inverse) || 0;

    row[27] = Math.sqrt(rolling.recentMotion[t]! * inverse);
    row[28] = Math.sqrt(rolling.dailyMotion[t]! * inverse);
    row[29] = squashed((rolling.highest[t]! - mean) * inverse);
    row[30] = squashed((mean - rolling.lowest[t]!) * inverse);
    row[31] = squashed(rolling.scale[t]! / fleetStatistics.spread);
    row[32] = Number.isNaN(rolling.values[t]) ? 1 : 0;
    row[33] = Math.sqrt(Math.abs(row[1]! - row[2]!));
    row[34] = fleetStatistics.sine[t]! / 2;
    row[35] = fleetStatistics.cosine[t]! / 2;
  };
}

function bounded(value: number): number {
  return Math.max(-8, Math.min(8, value));
}

function squashed(value: number): number {
  return (2 * value) / (2 + Math.abs(value));
}
