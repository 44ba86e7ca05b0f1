import { normal, seededRandom } from "../random.js";

interface MachinePlan {
  id: string;
  /** Mean CPU share, and the height of its daily cycle. Without a cycle the machine never varies. */
  level: number;
  swing: number;
  peakHour: number;
  /** The days, counted from the start, between which it reports nothing. */
  silentDays?: [number, number];
}

const START_MS = Date.parse("2024-01-01T00:00Z");
const DAYS = 8;
const STEP_MS = 300_000;
const STEPS_PER_DAY = 288;

const MACHINES: MachinePlan[] = [
  { id: "web", level: 0.4, swing: 0.22, peakHour: 14 },
  { id: "batch", level: 0.35, swing: 0.25, peakHour: 2 },
  { id: "gap", level: 0.3, swing: 0.15, peakHour: 15, silentDays: [3.25, 3.5] },
  { id: "joiner", level: 0.45, swing: 0.2, peakHour: 13, silentDays: [0, 3] },
  { id: "leaver", level: 0.25, swing: 0.12, peakHour: 11, silentDays: [5, DAYS] },
  { id: "constant", level: 0.2, swing: 0, peakHour: 0 },
  { id: "hot", level: 0.88, swing: 0.07, peakHour: 16 },
  { id: "idle", level: 0.015, swing: 0.006, peakHour: 4 },
];

/** The text of `data-samples/machines/usage.csv.gz`: synthetic usage of a small fleet, as shares of capacity. */
export function machineSampleCsv(seed = 2018): string {
  return `machine_id,ts,cpu,memory,disk\n${MACHINES.flatMap((plan) => linesOf(plan, seed)).join("")}`;
}

function linesOf({ id, level, swing, peakHour, silentDays }: MachinePlan, seed: number): string[] {
  const random = seededRandom(seed, id);
  const lines: string[] = [];
  let drift = 0;
  for (let step = 0; step < DAYS * STEPS_PER_DAY; step++) {
    const day = step / STEPS_PER_DAY;
    drift = 0.9 * drift + 0.06 * normal(random);
    if (silentDays && day >= silentDays[0] && day < silentDays[1]) continue;
    const load = Math.cos(2 * Math.PI * (day - peakHour / 24)) + drift;
    const cpu = level + swing * (load + 0.08 * normal(random));
    const memory = 0.15 + 0.6 * level + 0.3 * swing * load;
    const disk = 0.3 * level + 0.2 * swing * (load + 0.3 * normal(random));
    const ts = `${new Date(START_MS + step * STEP_MS).toISOString().slice(0, 16)}Z`;
    const shares = [cpu, memory, disk].map((share) => Math.min(Math.max(share, 0), 1).toFixed(3));
    lines.push(`${id},${ts},${shares.join(",")}\n`);
  }
  return lines;
}
