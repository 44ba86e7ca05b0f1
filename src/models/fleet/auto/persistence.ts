import type { RollingStatistics } from "./rolling-statistics.js";

/**
 * [L]: the share of a departure from the mean that has still been there `horizon` buckets later, on this machine
 * over about the last `memory` buckets. It lets a shared model follow a machine whose habits change after the fit.
 */
export function persistenceOf(
  { values, mean, scale, first }: RollingStatistics,
  horizon: number,
  memory: number,
): Float64Array {
  const shares = new Float64Array(values.length).fill(0.5);
  const kept = 1 - 1 / memory;
  let products = 0;
  let squares = 0;
  for (let t = first + horizon; t < values.length; t++) {
    const before = values[t - horizon]! - mean[t]!;
    const product = before * (values[t]! - mean[t]!);
    if (!Number.isNaN(product)) {
      products = kept * products + product;
      squares = kept * squares + before * before;
    }
    // One horizon of ordinary departures, half of which last, stands in for missing evidence.
    const doubt = horizon * scale[t]! * scale[t]!;
    shares[t] = Math.max(-0.5, Math.min(1, (products + doubt / 2) / (squares + doubt)));
  }
  return shares;
}
