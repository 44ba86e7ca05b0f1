// One job array, from its submission until each of its units has been delivered or lost.

import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf, TracecastError } from "../../errors.js";
import { packagePath } from "../../package-root.js";
import { slotsFor } from "../executor.js";
import { writeJson } from "../json-file.js";
import { hasEnded, type SlurmSettings, submitArray, type TaskState, taskStates } from "./commands.js";
import { donePath, type Order, type Orders } from "./mailbox.js";

export interface Cluster {
  settings: SlurmSettings;
  /** Of all jobs for one output folder, so that a later run can find them. */
  jobName: string;
  mailbox: string;
  logFolder: string;
  spillFolder?: string;
  signal: AbortSignal;
}

export interface ArrayEvents<Item> {
  onDelivery(item: Item, log: string): void;
  /** The task ended in this state without these, of which the first were under way. */
  onLoss(items: Item[], state: string, log: string): void;
  /** Tasks have been told to start no more units, so they may complete without all of theirs. */
  isStopping(): boolean;
}

/** Paths come as arguments, so they stay data. Slurm ends a task with SIGTERM, and its scratch folder still has to go. */
const SCRIPT = `#!/bin/sh
exec >>"$4/\${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID.log" 2>&1
export UV_THREADPOOL_SIZE=$((2 * \${SLURM_CPUS_PER_TASK:-1} + 4)) TF_CPP_MIN_LOG_LEVEL=2
[ -f "$3/$SLURM_ARRAY_TASK_ID.json" ] && mkdir -p "$5" && scratch=$(mktemp -d "$5/tracecast-XXXXXX") || exit
trap 'rm -rf "$scratch"' EXIT
trap 'exit 143' TERM
"$1" "$2" "$3/$SLURM_ARRAY_TASK_ID.json" "$scratch"
`;
/** Node, the unpacking and the models need the rest. */
const duckdbMb = ({ memory_mb }: SlurmSettings): number => Math.floor(memory_mb / 2);
export const unitsAtOnce = (settings: SlurmSettings): number => slotsFor(settings.cpus, duckdbMb(settings));
/** The longer an array runs, the less often it is looked at. squeue(1) asks for that. */
const LOOK_MS = { folder: [200, 2000], queue: [2000, 30_000] } as const;
/** How long a shared disk may take to show what a task wrote, and how long the controller may be away. */
const DISK_LAG_MS = 60_000;
const OUTAGE_MS = 600_000;
/** Reasons in squeue(1) for which a pending job will not start by itself. */
const HOPELESS =
  /^(PartitionTimeLimit|BadConstraints|InvalidAccount|InvalidQOS|DependencyNeverSatisfied|(QOS|Assoc)Max.*Per(Job|Node).*)$/;
/** A task whose processes cannot be killed stays COMPLETING. */
const COMPLETING_MS = 300_000;
const PASSING_FAULT = /timed out|Unable to contact|temporarily/i;

/** Writes each pack's orders to `folder`, and returns the job id. */
export async function submit(packs: { order: Order }[][], folder: string, cluster: Cluster): Promise<string> {
  const { settings, jobName, mailbox, logFolder, spillFolder } = cluster;
  for (const path of [folder, logFolder]) mkdirSync(path, { recursive: true });
  const common = { mailbox, cpus: settings.cpus, memoryMb: duckdbMb(settings) };
  for (const [index, items] of packs.entries()) {
    writeJson(join(folder, `${index}.json`), {
      ...common,
      units: items.map(({ order }) => order),
    } satisfies Orders);
  }
  const script = join(folder, "task.sh");
  writeFileSync(script, SCRIPT);
  const task = packagePath("dist", "runner", "slurm", "task.js");
  const args = [script, process.execPath, task, folder, logFolder, spillFolder ?? folder];
  for (const untilMs = Date.now() + OUTAGE_MS; ; ) {
    try {
      return await submitArray(jobName, packs.length, settings, args);
    } catch (error) {
      // If the array went in after all, its units run twice, which does no harm.
      if (!PASSING_FAULT.test(messageOf(error)) || Date.now() > untilMs) throw error;
      await sleep(LOOK_MS.queue[1], undefined, { signal: cluster.signal });
    }
  }
}

export async function watch<Item extends { order: Order }>(
  job: string,
  packs: Item[][],
  cluster: Cluster,
  events: ArrayEvents<Item>,
): Promise<void> {
  const { jobName, mailbox, logFolder, signal } = cluster;
  const logOf = (index: number): string => join(logFolder, `${job}_${index}.log`);
  const open = new Map(packs.entries());
  /** For tasks that have ended, their state and when to stop waiting for their deliveries. */
  const ended = new Map<number, { state: string; untilMs: number }>();
  const completingMs = new Map<number, number>();
  const startedMs = Date.now();
  const pause = ([least, most]: readonly [number, number]): number =>
    Math.min(most, Math.max(least, (Date.now() - startedMs) / 10));
  let [askedMs, answeredMs] = [startedMs, startedMs];

  async function askQueue(): Promise<void> {
    askedMs = Date.now();
    const states = await taskStates(jobName).catch((error: unknown) => {
      if (Date.now() - answeredMs > OUTAGE_MS) throw error;
    });
    if (!states) return;
    answeredMs = Date.now();
    const byIndex = new Map(states.filter((task) => task.job === job).map((task) => [task.index, task]));
    for (const index of open.keys()) {
      // Tasks that were cancelled before they started share one line, whose index is N/A.
      const task = byIndex.get(index) ?? byIndex.get(Number.NaN);
      refuseHopeless(task);
      if (task?.state === "COMPLETING" && !completingMs.has(index)) completingMs.set(index, Date.now());
      const isStuck = Date.now() - (completingMs.get(index) ?? Infinity) > COMPLETING_MS;
      if (ended.has(index) || (task && !hasEnded(task) && !isStuck)) continue;
      const mayLag = task?.state === "COMPLETED" && !events.isStopping();
      ended.set(index, {
        state: task?.state ?? "a state that Slurm has forgotten",
        untilMs: Date.now() + (mayLag ? DISK_LAG_MS : 0),
      });
    }
  }

  while (open.size > 0) {
    await sleep(pause(LOOK_MS.folder), undefined, { signal });
    if (Date.now() - askedMs >= pause(LOOK_MS.queue)) await askQueue();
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

function refuseHopeless(task: TaskState | undefined): void {
  if (task?.state !== "PENDING" || !HOPELESS.test(task.reason)) return;
  throw new TracecastError(
    "usage",
    `Slurm will not start job ${task.job}: ${task.reason}. Check the settings under slurm, such as slurm.time and slurm.partition.`,
  );
}
