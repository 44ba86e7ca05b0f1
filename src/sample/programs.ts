import { type Random, seededRandom } from "../random.js";
import { chooseAt, evenQuantiles, logNormal, skewedIndex, type Weighted } from "./draws.js";
import { hashedName } from "./hashed-name.js";
import type { SampleSettings } from "./sample-options.js";

/** Fractions of the largest machine. */
export interface Request {
  cpu: number;
  memory: number;
  disk: number;
}

/** What every run of one logical job has in common. */
export interface Program {
  user: string;
  logicalName: string;
  /** Null where each run gets a name of its own. */
  name: string | null;
  schedulingClass: number;
  priority: number;
  request: Request;
  needsDifferentMachines: boolean;
}

const MEDIAN_CPU = 0.025;
const CPU_REQUESTS: Weighted<number> = [
  [7, 0.00625],
  [4, 0.009375],
  [24, 0.0125],
  [7, 0.015625],
  [5, 0.01875],
  [9, 0.025],
  [7, 0.03125],
  [6, 0.0375],
  [5, 0.05],
  [19, 0.0625],
  [4, 0.08125],
  [3, 0.125],
];
const PRIORITIES: Weighted<number> = [
  [36, 0],
  [9, 1],
  [44, 2],
  [8, 4],
  [1, 8],
  [2, 9],
];
const SCHEDULING_CLASSES: Weighted<number> = [
  [50, 0],
  [30, 1],
  [19, 2],
  [1, 3],
];

/** Returns a function that picks the program of the next job. A few programs, and users, run most jobs. */
export function createPrograms(settings: SampleSettings): () => Program {
  const { seed, scale } = settings;
  const random = seededRandom(seed, "programs");
  const users = Math.max(4, Math.round(160 * Math.sqrt(scale)));
  const cpuQuantile = evenQuantiles(random);
  const count = Math.max(12, Math.round(settings.programs * scale));

  const programs = Array.from({ length: count }, (_, index): Program => {
    return {
      user: hashedName(seed, "user", skewedIndex(random, users, 2.5)),
      logicalName: hashedName(seed, "logical name", index),
      name: random() < settings.freshNameShare ? null : hashedName(seed, "name", index),
      schedulingClass: chooseAt(SCHEDULING_CLASSES, random()),
      priority: chooseAt(PRIORITIES, random()),
      request: drawRequest(random, cpuQuantile(), settings.requestSpread),
      needsDifferentMachines: random() < 0.14,
    };
  });
  return () => programs[skewedIndex(random, count, 3)]!;
}

function drawRequest(random: Random, cpuQuantile: number, spread: number): Request {
  return {
    cpu: MEDIAN_CPU * (chooseAt(CPU_REQUESTS, cpuQuantile) / MEDIAN_CPU) ** spread,
    memory: Math.min(0.24, logNormal(random, 0.0202, 0.87 * spread)),
    disk: logNormal(random, 0.00018, 1.2 * spread),
  };
}
