import type { Random } from "../random.js";
import { chooseAt, exponential, logNormal, uniform, type Weighted } from "./draws.js";
import { EVENT } from "./event-types.js";
import type { JobPlan } from "./job-plans.js";
import type { Profile } from "./profiles.js";
import { DAY_US, toMicroseconds } from "./trace-time.js";

// The weights are the real first day's resubmissions, by the event before them.
const INTERRUPTIONS: Weighted<number> = [
  [219_805, EVENT.evict],
  [17_637, EVENT.fail],
  [74_935, EVENT.kill],
];
const LONGEST_QUEUE_S = 7200;
const MEAN_SERVICE_ATTEMPT_US = 4 * DAY_US;

/** How long a task must run in all, and how hard. Half of the slow tasks are also hungry for CPU. */
export function drawWork(
  random: Random,
  job: JobPlan,
  profile: Profile,
): { workUs: number; cpuRate: number } {
  const isSlow = random() < profile.slowTaskChance;
  const slowdown = isSlow ? 1.8 + exponential(random, 1) : logNormal(random, 1, 0.14);
  const hunger = isSlow && random() < 0.5 ? uniform(random, 1.5, 3) : logNormal(random, 1, 0.2);
  return { workUs: toMicroseconds(job.runS * slowdown), cpuRate: job.cpuRate * hunger };
}

/** The time from SUBMIT to SCHEDULE. The tasks of larger jobs queue more often. */
export function drawWaitUs(random: Random, job: JobPlan, profile: Profile): number {
  if (random() < 0.0005 * profile.oddityFactor) return 0;
  const queues = random() < (job.taskCount > 10 ? 0.3 : 0.02);
  const queuedS = queues ? Math.min(1.3 * job.runS, LONGEST_QUEUE_S) * random() ** 2 : 0;
  return toMicroseconds(queuedS + logNormal(random, 2.5, 0.5));
}

/** The event that ends an attempt, and how long after its start. */
export function drawEnding(
  random: Random,
  job: JobPlan,
  workLeftUs: number,
  profile: Profile,
): { event: number; afterUs: number } {
  const isService = job.runS === Infinity;
  const isLost = random() < 0.00005 * profile.oddityFactor;
  const chance = (job.priority < 2 ? 0.58 : 0.3) * profile.interruptionFactor;
  if (!isService && !isLost && random() >= chance) return { event: EVENT.finish, afterUs: workLeftUs };
  return {
    event: isLost ? EVENT.lost : chooseAt(INTERRUPTIONS, random()),
    afterUs: 1 + Math.floor(isService ? exponential(random, MEAN_SERVICE_ATTEMPT_US) : workLeftUs * random()),
  };
}
