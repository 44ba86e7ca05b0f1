import { seededRandom } from "../random.js";
import { cycleAt } from "./demand.js";
import { uniform } from "./draws.js";
import type { JobPlan } from "./job-plans.js";
import type { SampleSettings } from "./sample-options.js";
import type { RowSink } from "./table-writer.js";
import { DAY_US, SECOND_US, WINDOW_START_US } from "./trace-time.js";
import { idleReadings, usageReadings } from "./usage-readings.js";

export interface UsageMeter {
  /** Starts to measure an attempt. Returns the function to call when it ends. */
  start(
    job: JobPlan,
    taskIndex: number,
    machineId: number,
    cpuRate: number,
    atUs: number,
  ): (atUs: number) => void;
  /** Writes a row for each attempt that ran in a period. Call it once that period's events have happened. */
  report(startUs: number, endUs: number): void;
}

interface Attempt {
  job: JobPlan;
  /** The job, task and machine columns. */
  key: string;
  cpuRate: number;
  startUs: number;
  endUs: number;
}

const DISK_TIME_END_US = WINDOW_START_US + 14 * DAY_US;
const MISSING_CHANCE = 0.005;
const IDLE_CHANCE = 0.027;
const TRAILING_CHANCE = 0.02;

export function createUsageMeter(settings: SampleSettings, rows: RowSink, read = usageReadings): UsageMeter {
  const random = seededRandom(settings.seed, "usage");
  const wobble = settings.noisyUsage ? random : null;
  // In order of start, which is the order in which a period's rows must come.
  let attempts: Attempt[] = [];

  return {
    start(job, taskIndex, machineId, cpuRate, atUs) {
      const key = [job.id, taskIndex, machineId].join(",");
      const attempt: Attempt = { job, key, cpuRate, startUs: wholeSecondFrom(atUs), endUs: Infinity };
      attempts.push(attempt);
      return (stopUs) => {
        const trailUs = random() < TRAILING_CHANCE ? uniform(random, 10, 240) * SECOND_US : 0;
        attempt.endUs = wholeSecondFrom(stopUs + trailUs);
      };
    },

    report(startUs, endUs) {
      const serviceLoad = cycleAt(startUs) ** settings.cycleStrength;
      const hasDiskTime = startUs < DISK_TIME_END_US;
      // Most rows span the whole period, and spelling a time is slow.
      const wholePeriod = `${startUs},${endUs}`;
      for (const attempt of attempts) {
        const fromUs = Math.max(attempt.startUs, startUs);
        const toUs = Math.min(attempt.endUs, endUs);
        if (toUs <= fromUs) continue;
        const luck = random();
        if (luck < MISSING_CHANCE) continue;
        const { job } = attempt;
        const cpuRate =
          attempt.cpuRate * (job.runS === Infinity ? serviceLoad : 1) * uniform(random, 0.8, 1.2);
        const readings =
          luck < MISSING_CHANCE + IDLE_CHANCE
            ? idleReadings(hasDiskTime)
            : read(cpuRate, job.memoryUsed, hasDiskTime, wobble);
        const span = fromUs === startUs && toUs === endUs ? wholePeriod : `${fromUs},${toUs}`;
        rows.add(fromUs, `${span},${attempt.key},${readings}`);
      }
      attempts = attempts.filter((attempt) => attempt.endUs > endUs);
    },
  };
}

// The real monitor samples once a second.
function wholeSecondFrom(timeUs: number): number {
  return Math.ceil(timeUs / SECOND_US) * SECOND_US;
}
