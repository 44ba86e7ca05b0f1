// Slurm's own commands. Each gets its arguments as a list, so no setting or path passes through a shell.

import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { messageOf, TracecastError } from "../../errors.js";

export interface SlurmSettings {
  partition?: string;
  account?: string;
  time: string;
  memory_mb: number;
  cpus: number;
  max_tasks: number;
  max_array?: number;
  retries: number;
  pack_s: number;
  in_place_s: number;
  wait_s: number;
  blocked_s: number;
  options: string[];
}

export interface Job {
  id: string;
  cluster?: string;
}

export interface TaskState {
  job: string;
  index: number;
  state: string;
  reason: string;
}

/** The states in squeue(1) from which a job that may not be requeued does not return. */
const ENDED = [
  "BOOT_FAIL",
  "CANCELLED",
  "COMPLETED",
  "DEADLINE",
  "FAILED",
  "NODE_FAIL",
  "OUT_OF_MEMORY",
  "PREEMPTED",
  "REVOKED",
  "TIMEOUT",
];
export const hasEnded = ({ state }: TaskState): boolean => ENDED.includes(state);

/** A QOS or an association lets no more jobs be submitted for now. */
export const isOverSubmitLimit = (error: unknown): boolean => /(Max|Grp)Submit/.test(messageOf(error));

/** The clusters that sbatch is sent to, if not the local one. */
export function clustersOf({ options }: SlurmSettings): string | undefined {
  const given = options.map((option) => /^--clusters?=(.+)/.exec(option)?.[1]).findLast(Boolean);
  return given ?? process.env.SBATCH_CLUSTERS;
}

const on = (clusters?: string): string[] => (clusters ? [`--clusters=${clusters}`] : []);
const ours = (name: string, clusters?: string): string[] => [
  ...on(clusters),
  `--user=${process.getuid!()}`,
  `--name=${name}`,
];

async function slurm(command: string, args: string[]): Promise<string> {
  // A user's defaults for these two could hide our jobs from us.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(SQUEUE|SCANCEL)_|^SBATCH_WAIT$/.test(name)),
  );
  try {
    return (await promisify(execFile)(command, args, { env, maxBuffer: Number.POSITIVE_INFINITY })).stdout;
  } catch (error) {
    const { code, stderr, message } = error as NodeJS.ErrnoException & { stderr?: string };
    if (code === "ENOENT") {
      throw new TracecastError(
        "usage",
        `The executor slurm needs ${command} on the PATH. Run on a login node, or leave out --executor.`,
      );
    }
    const cause = (stderr || message).trim().replaceAll("\n", " ");
    const isSetting = command === "sbatch" && /invalid|unrecognized/i.test(cause);
    throw new TracecastError(isSetting ? "usage" : "stage", `${command} failed: ${cause}`);
  }
}

/** How many tasks each of the clusters allows in one array. */
export async function arrayLimit(clusters?: string): Promise<number> {
  // scontrol asks one cluster at a time.
  const names = clusters && clusters !== "all" ? clusters.split(",") : [undefined];
  const configs = await Promise.all(names.map((name) => slurm("scontrol", [...on(name), "show", "config"])));
  const limits = [...configs.join("\n").matchAll(/(?:^MaxArraySize\s*=\s*|\bmax_array_tasks=)(\d+)/gm)].map(
    (match) => Number(match[1]),
  );
  if (limits.includes(0))
    throw new TracecastError("usage", "This cluster has job arrays turned off (MaxArraySize is 0).");
  return Math.min(...limits);
}

/** Submits `tasks` runs of a script with these arguments. */
export async function submitArray(
  name: string,
  tasks: number,
  settings: SlurmSettings,
  script: string[],
): Promise<Job> {
  const { partition, account, time, memory_mb, cpus, max_tasks, options } = settings;
  const printed = await slurm("sbatch", [
    ...options,
    ...(partition ? [`--partition=${partition}`] : []),
    ...(account ? [`--account=${account}`] : []),
    `--time=${time}`,
    `--mem=${memory_mb}M`,
    `--cpus-per-task=${cpus}`,
    `--array=0-${tasks - 1}%${max_tasks}`,
    `--job-name=${name}`,
    "--nodes=1",
    "--ntasks=1",
    "--parsable",
    // The driver counts and bounds the retries.
    "--no-requeue",
    // Slurm would expand % in a log's path, so the script opens the log itself.
    "--output=/dev/null",
    "--chdir=/",
    ...script,
  ]);
  // A site's wrapper may print a banner first, and a cluster's name follows a semicolon.
  const [id, cluster] = printed.trim().split("\n").at(-1)!.split(";");
  return { id: id!, cluster };
}

/** This user's array tasks of that name. Slurm forgets one some minutes after it has ended. */
export async function taskStates(name: string, clusters?: string): Promise<TaskState[]> {
  const printed = await slurm("squeue", [
    "--noheader",
    "--all",
    "--array",
    "--states=all",
    ...ours(name, clusters),
    "--format=%F|%K|%T|%r",
  ]);
  return printed
    .split("\n")
    .filter((line) => line.includes("|"))
    .map((line) => {
      const [job, index, state, reason] = line.split("|");
      return { job: job!, index: Number(index), state: state!, reason: reason! };
    });
}

export async function cancelTasks(name: string, clusters?: string, state?: "PENDING"): Promise<void> {
  await slurm("scancel", ["--quiet", ...ours(name, clusters), ...(state ? [`--state=${state}`] : [])]);
}
