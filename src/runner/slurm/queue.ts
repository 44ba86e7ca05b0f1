// Gathers the units of a stage, sends them through job arrays, and sends lost ones again.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { Abandoned } from "../executor.js";
import { errorOf } from "../reply.js";
import type { Assignment, Outcome } from "../unit.js";
import { type Cluster, unitsAtOnce } from "./cluster.js";
import { cancelTasks, clustersOf } from "./commands.js";
import { collect, type Order, readReply, stopPath } from "./mailbox.js";
import { pack } from "./packing.js";
import { submit } from "./submit.js";
import { watch } from "./watch.js";

interface Waiting {
  order: Order;
  /** Where its output has to end up. */
  folder: string;
  seconds: number;
  losses: number;
  resolve(outcome: Outcome): void;
  reject(error: unknown): void;
}

export interface Queue {
  /** `seconds` is a guess at its time. */
  perform(assignment: Omit<Assignment, "memoryMb">, seconds: number): Promise<Outcome>;
  /** Once any submission under way has its job id. */
  submitted(): Promise<unknown>;
}

const ADVICE: Record<string, string> = {
  TIMEOUT: "Raise slurm.time",
  OUT_OF_MEMORY: "Raise slurm.memory_mb",
  FAILED: "Check that the nodes see Node, tracecast, the source and the output folder at the same paths",
};

/** `arrayLimit` is the most tasks in one array. More go in further arrays, one after another. */
export function createQueue(cluster: Cluster, arrayLimit: number): Queue {
  const { settings, mailbox, jobName } = cluster;
  const unsettled = new Set<Waiting>();
  let waiting: Waiting[] = [];
  let failure: { error: unknown } | undefined;
  let submission: Promise<unknown> = Promise.resolve();
  let [arrays, isDraining] = [0, false];

  /** As on one machine, units under way finish and are kept, and no more start. */
  function fail(error: unknown): void {
    if (failure) return;
    failure = { error };
    writeFileSync(stopPath(mailbox), "");
    // Whatever this misses ends by the file above, or when the run closes.
    cancelTasks(jobName, clustersOf(settings), "PENDING").catch(() => {});
  }

  function onDelivery(item: Waiting, log?: string): void {
    const reply = readReply(mailbox, item.order.cacheKey)!;
    if ("outcome" in reply) {
      collect(mailbox, item.order.cacheKey, item.folder);
      unsettled.delete(item);
      item.resolve({ ...reply.outcome, retries: item.losses });
    } else refuse(item, Object.assign(errorOf(reply), { log }));
  }

  function refuse(item: Waiting, error: Error): void {
    unsettled.delete(item);
    item.reject(error);
    fail(error);
  }

  function onLoss(items: Waiting[], state: string, log: string): void {
    for (const [place, item] of items.entries()) {
      const wasUnderWay = place < unitsAtOnce(settings) && !failure;
      // It goes alone from now on, in case it is what ended the task.
      if (wasUnderWay) Object.assign(item, { losses: item.losses + 1, seconds: Infinity });
      if (wasUnderWay && (item.losses > settings.retries || state === "OUT_OF_MEMORY")) {
        const tries = item.losses === 1 ? "" : `, on the last of ${item.losses} tries`;
        const error = new Error(
          `its Slurm task ended in ${state}${tries}. ${ADVICE[state] ?? "Run again, or raise slurm.retries"}.`,
        );
        refuse(item, Object.assign(error, { log }));
      } else waiting.push(item);
    }
  }

  async function drain(): Promise<void> {
    isDraining = true;
    try {
      // A stage hands over all its units in one turn.
      await nextTurn();
      while (waiting.length > 0 && !failure) {
        cluster.signal.throwIfAborted();
        const all = pack(waiting, settings.pack_s * unitsAtOnce(settings));
        const sent = submit(all.slice(0, arrayLimit), join(mailbox, `array-${arrays++}`), cluster);
        submission = sent.catch(() => {});
        waiting = [];
        const { job, tasks } = await sent;
        waiting.push(...all.slice(tasks).flat());
        await watch(job, all.slice(0, tasks), cluster, {
          onDelivery,
          onLoss,
          isStopping: () => failure !== undefined,
        });
      }
    } catch (error) {
      failure ??= { error };
    }
    for (const item of unsettled) item.reject(new Abandoned(failure?.error));
    isDraining = false;
  }

  return {
    submitted: () => submission,
    perform: ({ cacheKey, unit, inputs, earlier, folder }, seconds) =>
      new Promise((resolve, reject) => {
        const order = { cacheKey, unit, inputs, earlier };
        const item = { order, folder, seconds, losses: 0, resolve, reject };
        // A task of an earlier run may have finished it.
        if (readReply(mailbox, cacheKey)) return onDelivery(item);
        unsettled.add(item);
        waiting.push(item);
        if (!isDraining) void drain();
      }),
  };
}
