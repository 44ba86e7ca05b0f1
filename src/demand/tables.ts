import { type ColumnDescription, CPU, MEMORY, type TableDescription, UTC } from "../tables/description.js";

const JOB_ID: ColumnDescription = [
  "",
  "The job: a 64-bit integer in Google's trace, and text in other formats.",
];
const CLASS: ColumnDescription = ["", "`straggler`, `non_straggler` or `unlabelled`, by the final labels."];
const REQUESTED = {
  submits: ["requests", "How often its tasks were submitted."],
  cpu_requested: [CPU, "The sum over those requests."],
  memory_requested: [MEMORY, "The sum over those requests."],
  gpu_requested: ["GPUs", "The sum over those requests."],
  straggler_cpu_requested: [CPU, "The part of `cpu_requested` that stragglers asked for."],
} as const;

const requests = (bucket: string): TableDescription => ({
  grain: `${bucket} and class`,
  time: "bucket_start",
  columns: {
    bucket_start: [UTC, "Days and hours begin in the pipeline's time zone."],
    class: CLASS,
    submits: ["requests", "How many were made in the bucket."],
    cpu: [CPU, "What they asked for."],
    memory: [MEMORY, "What they asked for."],
    is_complete: ["", "The input covers the whole bucket."],
    gpu: ["GPUs", "What they asked for."],
  },
});

export const JOB_TABLES: Record<string, TableDescription> = {
  task_labels: {
    grain: "task",
    time: "labelled_at",
    columns: {
      job_id: JOB_ID,
      task_index: ["", "Its number in the job."],
      duration_s: ["s", "The sum of its finished attempts. Null without one."],
      length_s: ["s", "The time that its usage was measured for. Null without usage."],
      cpu_mean: [CPU, "Its mean use over that time."],
      is_long_tail: ["", "It ran longer than its job's threshold. Null unless the job is complete."],
      is_resource_hungry: ["", "Its CPU and its length are over the job's means. Also null without usage."],
      is_straggler: ["", "Either of those. Null unless the job is complete."],
      labelled_at: [UTC, "When the labels became known."],
      memory_mean: [MEMORY, "Its mean use."],
      attempts: ["", "How often it started."],
      priority: ["", "At its first event, in Google's trace."],
      task_name: ["", "What the log calls it, if not its number."],
    },
  },
  jobs: {
    grain: "job",
    time: "submitted_at",
    columns: {
      job_id: JOB_ID,
      owner: ["", "Its user."],
      name: ["", "Its name."],
      logical_name: ["", "The name that runs of one program share."],
      scheduling_class: ["", "In Google's trace."],
      submitted_at: [UTC, "Null if the input does not show it."],
      ended_at: [UTC, "Null if the input does not show it."],
      is_complete: ["", "The input holds its whole life, so its tasks have labels."],
      labelled_at: [UTC, "When those became known."],
      tasks: ["tasks", "All that the input shows."],
      stragglers: ["tasks", "Null unless it is complete."],
      long_tails: ["tasks", "Null unless it is complete."],
      resource_hungry: ["tasks", "Also null without usage."],
      duration_mean_s: ["s", "Over its tasks that ran."],
      long_tail_threshold_s: ["s", "A task that ran longer is a long tail."],
      length_mean_s: ["s", "Over its tasks with usage. A threshold for resource hunger."],
      cpu_mean: [CPU, "Over its tasks with usage. A threshold for resource hunger."],
      memory_mean: [MEMORY, "The same, under `labels.count_memory`."],
      ...REQUESTED,
    },
  },
  users: {
    grain: "owner of jobs",
    time: "last_submitted_at",
    columns: {
      owner: ["", "Null for the jobs without one."],
      jobs: ["jobs", "All of them."],
      logical_names: ["", "How many different ones those have."],
      first_submitted_at: [UTC, "Of the first job."],
      last_submitted_at: [UTC, "Of the last job."],
      tasks: ["tasks", "All of them."],
      labelled_tasks: ["tasks", "Those of complete jobs."],
      stragglers: ["tasks", "Among those."],
      ...REQUESTED,
    },
  },
  requests_5min: requests("five minutes"),
  requests_hourly: requests("hour"),
  requests_daily: requests("day"),
  request_profile: {
    grain: "local day of week, hour of day and class",
    columns: {
      day_of_week: ["", "Monday is 1."],
      hour_of_day: ["", "0 to 23."],
      class: CLASS,
      hours: ["hours", "How many complete ones the means are over."],
      submits_mean: ["requests", "Per hour."],
      cpu_mean: [CPU, "Requested per hour."],
      memory_mean: [MEMORY, "Requested per hour."],
      gpu_mean: ["GPUs", "Requested per hour."],
    },
  },
};
