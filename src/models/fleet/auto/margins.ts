import { quantile } from "../../robust/statistics.js";
import type { Fleet } from "../fleet.js";

/** With fewer errors, a machine takes the fleet's margin. */
const LEAST_ERRORS = 20;

/** How far above `forecasts`, [C, M], the upper quantile lies, moved outward as split conformal prediction does. */
export function marginsOf(
  { machines, values }: Fleet,
  cutoffs: Int32Array,
  horizon: number,
  forecasts: Float32Array,
  share: number,
): { own: number[]; fleet: number } {
  const errors = Array.from({ length: machines }, (_, machine) => {
    let joined = 0;
    while (Number.isNaN(values[joined * machines + machine])) joined++;
    // A forecast made before a machine joined says nothing about those made after.
    return Array.from(cutoffs, (cutoff, row) =>
      cutoff < joined
        ? Number.NaN
        : values[(cutoff + horizon) * machines + machine]! - forecasts[row * machines + machine]!,
    ).filter((error) => !Number.isNaN(error));
  });
  const marginOf = (own: number[]): number =>
    Math.max(0, quantile(own, Math.max(0, Math.min(1, 0.5 + (share - 0.5) * (1 + 2 / own.length))))) || 0;
  const fleet = marginOf(errors.flat());
  return { own: errors.map((own) => (own.length < LEAST_ERRORS ? fleet : marginOf(own))), fleet };
}
