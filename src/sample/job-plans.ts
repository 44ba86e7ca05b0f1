import { type Random, seededRandom } from "../random.js";
import {
  chooseAt,
  evenQuantiles,
  exponential,
  logNormal,
  logNormalAt,
  uniform,
  type Weighted,
} from "./draws.js";
import { EVENT } from "./event-types.js";
import { hashedName } from "./hashed-name.js";
import { createPrograms, type Program, type Request } from "./programs.js";
import type { SampleSettings } from "./sample-options.js";

/** All that is decided about a job before it is submitted. */
export interface JobPlan extends Omit<Program, "name" | "request"> {
  id: number;
  name: string;
  /** Null where the trace lacks the job's creation, and so its requests. */
  request: Request | null;
  /** 0 for a job without task events. */
  taskCount: number;
  /** A typical task's run. Infinite for a service. */
  runS: number;
  /** A typical task's CPU rate and memory. */
  cpuRate: number;
  memoryUsed: number;
  /** The KILL or FAIL that ends the job, unless its tasks finish first. */
  abort: { event: number; afterS: number } | null;
}

export interface JobPlanner {
  batchJob(): JobPlan;
  service(taskCount: number): JobPlan;
  /** The sizes of the services that run when the window opens. */
  serviceSizes(): number[];
}

// The weights are the real first day's jobs. Each range is narrowed until its mean is about the real one.
const JOB_SIZES: Weighted<{ least: number; most: number; medianRunS: number }> = [
  [12_024, { least: 1, most: 1, medianRunS: 135 }],
  [477, { least: 2, most: 2.6, medianRunS: 175 }],
  [406, { least: 5, most: 10, medianRunS: 220 }],
  [903, { least: 11, most: 21, medianRunS: 230 }],
  [702, { least: 33, most: 90, medianRunS: 300 }],
  [370, { least: 101, most: 230, medianRunS: 350 }],
  [172, { least: 400, most: 950, medianRunS: 250 }],
  [95, { least: 1024, most: 2000, medianRunS: 900 }],
  [13, { least: 3300, most: 6500, medianRunS: 5000 }],
  [3, { least: 10_500, most: 10_500, medianRunS: 2300 }],
];
const FIRST_JOB_ID = 6_250_000_000;
const MEAN_SERVICE_LIFE_S = 20 * 86_400;

export function createJobPlanner(settings: SampleSettings): JobPlanner {
  const random = seededRandom(settings.seed, "jobs");
  const nextProgram = createPrograms(settings);
  const sizeQuantile = evenQuantiles(random);
  const sizes = JOB_SIZES.map(
    ([weight, size]) => [weight, { ...size, runQuantile: evenQuantiles(random) }] as const,
  );
  const isOdd = (chance: number): boolean => random() < chance * settings.oddityFactor;
  let lastId = FIRST_JOB_ID;

  function drawSize(): { taskCount: number; runS: number } {
    const { least, most, medianRunS, runQuantile } = chooseAt(sizes, sizeQuantile());
    const fullSize = Math.round(least * (most / least) ** random());
    return {
      taskCount: Math.min(settings.maxJobTasks, Math.ceil(fullSize ** settings.jobSizePower)),
      runS: Math.min(settings.maxRunS, 5 + logNormalAt(runQuantile(), medianRunS, 1.4)),
    };
  }

  function newJob(): Omit<JobPlan, "taskCount" | "runS" | "abort"> {
    const program = nextProgram();
    lastId += 1 + Math.floor(exponential(random, 200 * settings.scale));
    return {
      ...program,
      id: lastId,
      name: program.name ?? hashedName(settings.seed, "run", lastId),
      cpuRate: program.request.cpu * logNormal(random, 0.35, 0.7 * settings.requestSpread),
      memoryUsed: program.request.memory * (settings.noisyUsage ? uniform(random, 0.3, 0.95) : 0.7),
    };
  }

  return {
    batchJob() {
      const { taskCount, runS } = drawSize();
      const plan: JobPlan = { ...newJob(), taskCount, runS, abort: drawAbort(random, runS) };
      if (isOdd(0.0001)) return { ...plan, taskCount: 0, abort: { event: EVENT.kill, afterS: runS } };
      if (isOdd(0.0002)) return { ...plan, request: null };
      if (random() < 0.005) return { ...plan, request: { cpu: 0, memory: 0, disk: 0 } };
      return plan;
    },

    service(taskCount) {
      const abort = { event: EVENT.kill, afterS: 60 + exponential(random, MEAN_SERVICE_LIFE_S) };
      return { ...newJob(), schedulingClass: 3, priority: 9, taskCount, runS: Infinity, abort };
    },

    serviceSizes() {
      const total = Math.max(1, Math.round(settings.serviceTasks * settings.scale));
      // No one service may be most of the standing load.
      const largest = Math.ceil(total / 10);
      const counts: number[] = [];
      for (let left = total; left > 0; left -= counts.at(-1)!) {
        counts.push(Math.min(left, largest, drawSize().taskCount));
      }
      return counts;
    },
  };
}

function drawAbort(random: Random, runS: number): JobPlan["abort"] {
  const fate = random();
  if (fate >= 0.37) return null;
  return { event: fate < 0.013 ? EVENT.fail : EVENT.kill, afterS: 3 + runS * uniform(random, 0.6, 1) };
}
