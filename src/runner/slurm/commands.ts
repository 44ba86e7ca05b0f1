// Slurm's own commands. Each gets its arguments as a list, so no setting or path passes through a shell.

import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { TracecastError } from "../../errors.js";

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
  options: string[];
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
    const advice = /MaxSubmit/.test(cause) ? ". Lower slurm.max_array." : "";
    const isSetting = command === "sbatch" && /invalid|unrecognized|MaxSubmit/i.test(cause);
    throw new TracecastError(isSetting ? "usage" : "stage", `${command} failed: ${cause}${advice}`);
  }
}

/** How many tasks the cluster allows in one array. */
export async function arrayLimit(): Promise<number> {
  const config = await slurm("scontrol", ["show", "config"]);
  const limits = [/^MaxArraySize\s*=\s*(\d+)/m, /\bmax_array_tasks=(\d+)/].map((pattern) =>
    Number(pattern.exec(config)?.[1] ?? Infinity),
  );
  if (limits[0] === 0)
    throw new TracecastError("usage", "This cluster has job arrays turned off (MaxArraySize is 0).");
  return Math.min(...limits);
}

/** Submits `tasks` runs of a script with these arguments, and returns the array's job id. */
export async function submitArray(
  name: string,
  tasks: number,
  settings: SlurmSettings,
  script: string[],
): Promise<string> {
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
  return printed.trim().split("\n").at(-1)!.split(";")[0]!;
}

/** This user's array tasks of that name. Slurm forgets one some minutes after it has ended. */
export async function taskStates(name: string): Promise<TaskState[]> {
  const printed = await slurm("squeue", [
    "--noheader",
    "--all",
    "--array",
    "--states=all",
    "--me",
    `--name=${name}`,
    "--format=%F|%K|%T|%r",
  ]);
  return printed
    .split("\n")
    .filter((line) => line !== "")
    .map((line) => {
      const [job, index, state, reason] = line.split("|");
      return { job: job!, index: Number(index), state: state!, reason: reason! };
    });
}

export async function cancelTasks(name: string, state?: "PENDING"): Promise<void> {
  await slurm("scancel", ["--quiet", "--me", `--name=${name}`, ...(state ? [`--state=${state}`] : [])]);
}
