// How long a job may wait, by the reason that squeue(1) gives.

import { TracecastError } from "../../errors.js";
import { formatDuration } from "../../figures.js";
import type { Cluster } from "./cluster.js";

/** The job asks for what it can never have. */
const HOPELESS =
  /^(PartitionTimeLimit|BadConstraints|DependencyNeverSatisfied|(QOS|Assoc)Max.*Per(Job|Node).*)$/;
/** Its turn would not help. An admin can, and Slurm itself may clear an invalid account or QOS. */
const BLOCKED = /held|_HOLD|SPECIAL_EXIT|^Partition|^Invalid|NotAllowed/i;
/** Any job waits a little. */
const UNMENTIONED_MS = 10_000;

/** Returns a function to call with the present reason, or with none while a task runs. It throws once the wait is too long. */
export function trackWaiting(subject: string, { settings, onWait }: Cluster): (reason?: string) => void {
  let [sinceMs, blockedMs] = [Date.now(), Date.now()];
  const mentioned = new Set<string>();
  return (reason) => {
    const now = Date.now();
    const isBlocked = BLOCKED.test(reason ?? "");
    if (!isBlocked) blockedMs = now;
    if (reason === undefined) {
      sinceMs = now;
      return;
    }
    if (HOPELESS.test(reason)) {
      throw new TracecastError(
        "usage",
        `${subject} will not start in Slurm: ${reason}. Check the settings under slurm, such as slurm.time and slurm.partition.`,
      );
    }
    const limit = now - blockedMs > 1000 * settings.blocked_s ? "blocked_s" : "wait_s";
    if (limit === "blocked_s" || now - sinceMs > 1000 * settings.wait_s) {
      throw new TracecastError(
        "stage",
        `${subject} has waited ${formatDuration(now - sinceMs)} in Slurm: ${reason}. Finished work is kept. Run again, or raise slurm.${limit}.`,
      );
    }
    if (mentioned.has(reason) || (!isBlocked && now - sinceMs < UNMENTIONED_MS)) return;
    mentioned.add(reason);
    onWait(`${subject} waits in Slurm: ${reason}.`);
  };
}
