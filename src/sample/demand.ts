import { normal, type Random, seededRandom } from "../random.js";
import { exponential, uniform } from "./draws.js";
import type { SampleSettings } from "./sample-options.js";
import { DAY_US, HOUR_US, PERIOD_US, WINDOW_START_US } from "./trace-time.js";

const JOBS_PER_HOUR = 909;

// Medians of the real trace's hourly job submissions over four weeks, relative to their mean: by New York
// hour from midnight, and by day from Sunday.
const HOUR_FACTORS = [
  1.4, 0.92, 0.85, 0.84, 1.21, 0.83, 0.78, 0.86, 0.9, 0.92, 1.04, 1.07, 1.03, 1.0, 1.02, 1.09, 1.22, 1.09,
  1.08, 1.0, 1.07, 0.99, 0.91, 0.88,
];
const DAY_FACTORS = [0.82, 0.97, 1.09, 1.09, 1.12, 1.1, 0.81];
const START_HOUR_OF_WEEK = 19;

const BURSTS_PER_DAY = 0.5;

/** The daily and weekly cycle, about 1 on average. The clock stays on summer time. */
export function cycleAt(timeUs: number): number {
  const hours = START_HOUR_OF_WEEK + (timeUs - WINDOW_START_US) / HOUR_US;
  return HOUR_FACTORS[Math.floor(hours) % 24]! * DAY_FACTORS[Math.floor(hours / 24) % 7]!;
}

/** Returns a function to call once for each period, in order, which gives the number of jobs that arrive. */
export function createDemand(settings: SampleSettings): (startUs: number) => number {
  const random = seededRandom(settings.seed, "demand");
  const noise = wander(random, 0.19, 2 * HOUR_US);
  const drift = wander(random, 0.06, 5 * DAY_US);
  const jobsPerPeriod = (JOBS_PER_HOUR * settings.scale * PERIOD_US) / HOUR_US;
  let burst = { factor: 1, endUs: 0 };
  // Carrying the fraction over, in place of a Poisson draw, keeps a small trace's noise like a large one's.
  let owed = random();

  return (startUs) => {
    if (random() < (BURSTS_PER_DAY * PERIOD_US) / DAY_US) {
      burst = { factor: uniform(random, 1.4, 2.4), endUs: startUs + exponential(random, HOUR_US) };
    }
    const level = cycleAt(startUs) ** settings.cycleStrength * Math.exp(noise() + drift());
    owed += jobsPerPeriod * level * (startUs < burst.endUs ? burst.factor : 1);
    const jobs = Math.floor(owed);
    owed -= jobs;
    return jobs;
  };
}

/** An AR(1) process around 0, stepped once a period, that forgets its past over `memoryUs`. */
function wander(random: Random, deviation: number, memoryUs: number): () => number {
  const kept = Math.exp(-PERIOD_US / memoryUs);
  let value = 0;
  return () => {
    value = kept * value + deviation * Math.sqrt(1 - kept ** 2) * normal(random);
    return value;
  };
}
