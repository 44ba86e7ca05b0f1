import type { Random } from "../random.js";
import { googleFloat } from "./google-float.js";

/** The last 15 columns of a usage row in which nothing was measured. */
export function idleReadings(hasDiskTime: boolean): string {
  const diskTime = hasDiskTime ? "0" : "";
  return `0,0,0,0,0,0,${diskTime},0,0,${diskTime},,,0,0,0`;
}

/**
 * The last 15 columns of a usage row, from CPU rate on. The ratios put the medians near the real ones.
 * Without `random` all but the first follow from `memory` alone, and so compress to almost nothing.
 */
export function usageReadings(
  cpuRate: number,
  memory: number,
  hasDiskTime: boolean,
  random: Random | null,
): string {
  const near = (value: number, spread: number): string =>
    googleFloat(random === null ? value : value * (1 + spread * (2 * random() - 1)));
  const used = googleFloat(memory);
  const cpu = googleFloat(cpuRate);
  const hasCounters = random === null || random() >= 0.04;
  return [
    cpu,
    near(memory, 0.02),
    near(memory * 1.35, 0.01),
    near(memory * 0.24, 0.3),
    near(memory * 0.55, 0.1),
    random === null ? used : near(memory * 1.03, 0.01),
    hasDiskTime ? near(memory * 0.045, 0.95) : "",
    googleFloat(memory * 0.002),
    random === null ? cpu : near(cpuRate * 5, 0.7),
    hasDiskTime ? near(memory * 1.2, 0.9) : "",
    hasCounters ? near(2.6, 0.3) : "",
    hasCounters ? near(0.0064, 0.45) : "",
    // Sample portion, aggregation type and sampled CPU, as on most of the real rows at hand.
    "0,1,0",
  ].join(",");
}
