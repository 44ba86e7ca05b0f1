import { existsSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { digestOf } from "../../digest.js";
import type { Executor } from "../executor.js";
import { arrayLimit, cancelTasks, clustersOf, hasEnded, type SlurmSettings, taskStates } from "./commands.js";
import { openMailbox, readReply } from "./mailbox.js";
import { estimatedSeconds } from "./packing.js";
import { createQueue, type Queue } from "./queue.js";

const KEPT_LOGS = 10;
const LOG_FOLDER = /^\d{8}T\d{6}\.\d{3}Z$/;
/** A task on a dead node can stay COMPLETING for ever. Its mailbox goes, so it can do no harm. */
const LEFTOVER_WAIT_S = 30;

/** Sends each stage's units to Slurm as job arrays, but for trivial stages, which `local` performs in place. */
export function slurmExecutor(settings: SlurmSettings, local: Executor, spillFolder?: string): Executor {
  const closing = new AbortController();
  const clusters = clustersOf(settings);
  let opened: { queue: Queue; jobName: string; mailbox: string } | undefined;

  return {
    slots: local.slots,
    perform: local.perform,

    async open(out, onWait) {
      const jobName = `tracecast-${digestOf(realpathSync(out)).slice(0, 12)}`;
      const limit = Math.min(await arrayLimit(clusters), settings.max_array ?? Infinity);
      await endLeftovers(jobName, clusters);
      const mailbox = openMailbox(out);
      const cluster = {
        settings,
        jobName,
        mailbox,
        spillFolder,
        logFolder: newLogFolder(out),
        signal: closing.signal,
        onWait,
      };
      opened = { queue: createQueue(cluster, limit), jobName, mailbox };
    },

    async performerFor(work) {
      const { queue, mailbox } = opened!;
      const seconds = new Map<string, number>();
      for (const each of work) seconds.set(each.cacheKey, await estimatedSeconds(each));
      const isTrivial = [...seconds.values()].reduce((sum, each) => sum + each, 0) <= settings.in_place_s;
      const isPartlyDone = work.some(({ cacheKey }) => readReply(mailbox, cacheKey));
      if (isTrivial && !isPartlyDone) return local;
      return {
        slots: work.length,
        perform: (assignment) => queue.perform(assignment, seconds.get(assignment.cacheKey)!),
      };
    },

    async close() {
      closing.abort();
      await opened?.queue.submitted();
      // If Slurm cannot be reached now, the next run cancels what is left.
      if (opened) await cancelTasks(opened.jobName, clusters).catch(() => {});
      await local.close();
    },
  };
}

/** The caller holds the output folder, so any live job of its name is a killed driver's. */
async function endLeftovers(jobName: string, clusters?: string): Promise<void> {
  for (let second = 0; second < LEFTOVER_WAIT_S; second++) {
    if ((await taskStates(jobName, clusters)).every(hasEnded)) return;
    if (second === 0) await cancelTasks(jobName, clusters);
    await sleep(1000);
  }
}

/** It is made when the first array is submitted. The oldest go. */
function newLogFolder(out: string): string {
  const root = join(out, "runs", "slurm");
  const old = existsSync(root) ? readdirSync(root).filter((name) => LOG_FOLDER.test(name)) : [];
  for (const name of old.sort().slice(0, -KEPT_LOGS))
    rmSync(join(root, name), { recursive: true, force: true });
  return join(root, new Date().toISOString().replace(/[-:]/g, ""));
}
