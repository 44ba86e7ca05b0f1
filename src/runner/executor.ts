import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { packagePath } from "../package-root.js";
import { performHere } from "./perform.js";
import { errorOf, type Reply } from "./reply.js";
import type { Assignment, Outcome } from "./unit.js";

export interface Performer {
  /** How many units it takes at once. */
  slots: number;
  /** It decides how much memory the unit gets. An error may name the unit's `log`. */
  perform(assignment: Omit<Assignment, "memoryMb">): Promise<Outcome>;
}

/** Somewhere for units to run. */
export interface Executor extends Performer {
  /** Called once the run holds the output folder. `onWait` hears what holds units up. */
  open?(out: string, onWait: (message: string) => void): Promise<void>;
  /** Who performs these units of one stage, if not always the executor itself. */
  performerFor?(work: Pick<Assignment, "cacheKey" | "unit" | "inputs">[]): Promise<Performer>;
  /** Also ends the units that are under way, where it can. */
  close(): Promise<void>;
}

/** A unit was not performed because of `cause`, which is no fault of its own. */
export class Abandoned extends Error {
  constructor(cause: unknown) {
    super("abandoned", { cause });
  }
}

/** With less, DuckDB cannot hold one of Google's parts. */
const LEAST_UNIT_MB = 500;

export function slotsFor(workers: number, memoryMb: number): number {
  return Math.max(1, Math.min(workers, Math.floor(memoryMb / LEAST_UNIT_MB)));
}

/** Performs units on this machine, within `memoryMb`. Worker threads start when first needed, and are reused. */
export function localExecutor(workers: number, memoryMb: number): Executor {
  const slots = slotsFor(workers, memoryMb);
  const started = new Set<Worker>();
  const idle: Worker[] = [];

  async function performInThread(assignment: Assignment): Promise<Outcome> {
    const worker = idle.pop() ?? new Worker(packagePath("dist", "runner", "worker.js"));
    started.add(worker);
    worker.postMessage(assignment);
    const [reply] = (await once(worker, "message")) as [Reply];
    idle.push(worker);
    if ("outcome" in reply) return reply.outcome;
    throw errorOf(reply);
  }

  return {
    slots,
    perform: (assignment) =>
      (assignment.unit.needsThread ? performInThread : performHere)({
        ...assignment,
        memoryMb: Math.floor((memoryMb * assignment.threads) / slots),
      }),
    async close() {
      // Ending a thread in the middle of a query would crash the process, so a busy one is left to it.
      for (const worker of started) worker.unref();
      await Promise.all(idle.splice(0).map((worker) => worker.terminate()));
    },
  };
}
