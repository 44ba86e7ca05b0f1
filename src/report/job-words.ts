// Why a job's tasks were labelled as they were, for `explain` and the report alike.

import { amount, whole } from "../figures.js";

export interface JobThresholds {
  is_complete: boolean;
  submitted_at: string | number | null;
  ended_at: string | number | null;
  long_tail_threshold_s: number | null;
  length_mean_s: number | null;
  cpu_mean: number | null;
  memory_mean: number | null;
}

export function whyUnlabelled({ submitted_at, ended_at }: JobThresholds): string {
  const why =
    submitted_at === null
      ? "the input does not hold its submission, so it began before the input or in a hole"
      : ended_at === null
        ? "the input does not show the end of it and of all its tasks"
        : "its life crosses a missing file, of events or of usage";
  return `No task is labelled: ${why}.`;
}

export function ruleSentences(
  job: JobThresholds,
  labels: { multiplier: number; centre: string; count_memory: boolean },
): string[] {
  const memory = labels.count_memory ? ` or more memory than ${amount(job.memory_mean)}` : "";
  return [
    job.long_tail_threshold_s === null
      ? "No task has a finished attempt, so none is a long tail."
      : `A long tail runs over ${whole(job.long_tail_threshold_s)} s, which is ${labels.multiplier} times the job's ${labels.centre}.`,
    job.length_mean_s === null
      ? "No task has usage, so none is resource-hungry."
      : `A resource-hungry task uses more CPU than ${amount(job.cpu_mean)}${memory}, for over ${whole(job.length_mean_s)} s. Those are the job's means.`,
  ];
}
