import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { TracecastError } from "../errors.js";
import { packagePath } from "../package-root.js";
import { performHere } from "./perform.js";
import type { Assignment, Outcome } from "./stage.js";
import type { Reply } from "./worker.js";

/** Somewhere for units to run. */
export interface Executor {
  /** How many units it can perform at once. */
  slots: number;
  perform(assignment: Assignment): Promise<Outcome>;
  close(): Promise<void>;
}

/** Performs units on this machine. Worker threads start when first needed, and are reused. */
export function localExecutor(slots: number): Executor {
  const idle: Worker[] = [];

  async function performInThread(assignment: Assignment): Promise<Outcome> {
    const worker = idle.pop() ?? new Worker(packagePath("dist", "runner", "worker.js"));
    worker.postMessage(assignment);
    const [reply] = (await once(worker, "message")) as [Reply];
    idle.push(worker);
    if ("outcome" in reply) return reply.outcome;
    throw reply.fault ? new TracecastError(reply.fault, reply.message) : new Error(reply.message);
  }

  return {
    slots,
    perform: (assignment) => (assignment.unit.needsThread ? performInThread : performHere)(assignment),
    async close() {
      await Promise.all(idle.splice(0).map((worker) => worker.terminate()));
    },
  };
}
