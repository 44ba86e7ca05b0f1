// Follows one job array until each of its units has been delivered or lost.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Cluster, OUTAGE_MS, pauseMs } from "./cluster.js";
import { hasEnded, type Job, taskStates } from "./commands.js";
import { donePath, type Order } from "./mailbox.js";
import { trackWaiting } from "./waiting.js";

export interface ArrayEvents<Item> {
  onDelivery(item: Item, log: string): void;
  /** The task ended in this state without these, of which the first were under way. */
  onLoss(items: Item[], state: string, log: string): void;
  /** Tasks have been told to start no more units, so they may complete without all of theirs. */
  isStopping(): boolean;
}

/** How long a shared disk may take to show what a task wrote. */
const DISK_LAG_MS = 60_000;
/** A task whose processes cannot be killed stays COMPLETING. */
const COMPLETING_MS = 300_000;

export async function watch<Item extends { order: Order }>(
  job: Job,
  packs: Item[][],
  cluster: Cluster,
  events: ArrayEvents<Item>,
): Promise<void> {
  const { jobName, mailbox, logFolder, signal } = cluster;
  const logOf = (index: number): string => join(logFolder, `${job.id}_${index}.log`);
  const open = new Map(packs.entries());
  /** For tasks that have ended, their state and when to stop waiting for their deliveries. */
  const ended = new Map<number, { state: string; untilMs: number }>();
  const completingMs = new Map<number, number>();
  const startedMs = Date.now();
  const waitFor = trackWaiting(`Job ${job.id}`, cluster);
  let [askedMs, answeredMs] = [startedMs, startedMs];

  async function askQueue(): Promise<void> {
    askedMs = Date.now();
    const states = await taskStates(jobName, job.cluster).catch((error: unknown) => {
      if (Date.now() - answeredMs > OUTAGE_MS) throw error;
    });
    if (!states) return;
    answeredMs = Date.now();
    const tasks = states.filter((task) => task.job === job.id);
    const live = tasks.filter((task) => !hasEnded(task) && task.state !== "COMPLETING");
    const waiting = live.some(({ state }) => state === "RUNNING") ? undefined : live[0];
    // One that is suspended, or held after a requeue, shows that as its state.
    waitFor(waiting?.state === "PENDING" ? waiting.reason : waiting?.state);
    const byIndex = new Map(tasks.map((task) => [task.index, task]));
    for (const index of open.keys()) {
      // Tasks that were cancelled before they started share one line, whose index is N/A.
      const task = byIndex.get(index) ?? byIndex.get(Number.NaN);
      if (task?.state === "COMPLETING" && !completingMs.has(index)) completingMs.set(index, Date.now());
      const isStuck = Date.now() - (completingMs.get(index) ?? Infinity) > COMPLETING_MS;
      if (ended.has(index) || (task && !hasEnded(task) && !isStuck)) continue;
      // One that Slurm has purged, after MinJobAge, may have completed.
      const mayLag = (task?.state ?? "COMPLETED") === "COMPLETED" && !events.isStopping();
      ended.set(index, {
        state: task?.state ?? "a state that Slurm has forgotten",
        untilMs: Date.now() + (mayLag ? DISK_LAG_MS : 0),
      });
    }
  }

  while (open.size > 0) {
    await sleep(pauseMs("folder", startedMs), undefined, { signal });
    if (Date.now() - askedMs >= pauseMs("queue", startedMs)) await askQueue();
    signal.throwIfAborted();
    // After the queue, so that a task that has ended shows all that it delivered.
    const delivered = new Set(readdirSync(donePath(mailbox)));
    for (const [index, items] of open) {
      for (const item of items) if (delivered.has(item.order.cacheKey)) events.onDelivery(item, logOf(index));
      const left = items.filter(({ order }) => !delivered.has(order.cacheKey));
      const end = ended.get(index);
      const isLost = left.length > 0 && end !== undefined && Date.now() >= end.untilMs;
      if (isLost) events.onLoss(left, end.state, logOf(index));
      if (isLost || left.length === 0) open.delete(index);
      else open.set(index, left);
    }
  }
}
