import { type ColumnDescription, CPU, SHARE, type TableDescription, UTC } from "../tables/description.js";

const TASK = { job_id: ["", "The job."], task_index: ["", "The task's number in it."] } as const;
const probability: ColumnDescription = [SHARE, "That it ends as a long tail."];
const is_certain: ColumnDescription = [
  "",
  "It is one however long its peers run within their time limits, unless the job gains tasks or tries one again.",
];

export const STRAGGLER_TABLES: Record<string, TableDescription> = {
  straggler_warnings: {
    grain: "task that runs at the input's end and is expected to end as a long tail",
    time: "as_of",
    columns: {
      ...TASK,
      probability,
      is_certain,
      as_of: [UTC, "The newest time that the input shows."],
      running_s: ["s", "How long it has run, over all its attempts."],
      peers_s: [
        "s",
        "The `labels.centre` of its job's times so far, or of the ended ones' if that is longer.",
      ],
      ended_median_s: ["s", "The median of the ended ones'."],
      tasks: ["tasks", "Of its job, the waiting ones too."],
      tasks_ended: ["tasks", "Those that have ended."],
      tasks_running: ["tasks", "Those that run."],
      owner: ["", "Its user."],
      task_name: ["", "What the log calls it, if not by its number."],
      machine_id: ["", "Where it runs."],
      machine_ratio: [
        "",
        "That machine's earlier long tails over those expected, each plus 1. Null if it has no record.",
      ],
      earlier_long_tails: [
        "jobs",
        "Of this owner and name in which the task of this number was a long tail.",
      ],
      usual_s: ["s", "How long the tasks of earlier jobs of this owner and name ran."],
      cpu_mean: [CPU, "What it has used so far, if the input says. The probability does not rest on it."],
      method: ["", "`certain`, `learned` or `rule`."],
    },
  },
  straggler_machines: {
    grain: "machine with more long tails than chance explains",
    time: "last_at",
    columns: {
      machine_id: ["", "The machine or node."],
      tasks: ["tasks", "That it ran of the recent jobs with a long tail."],
      long_tails: ["tasks", "Among those."],
      expected: ["tasks", "Had each job's long tails fallen on its tasks at random."],
      jobs: ["jobs", "That had a long tail there. One alone may point to that job's input."],
      p_value: [SHARE, "The chance of as many or more."],
      last_at: [UTC, "When the last of those jobs ended."],
    },
  },
  straggler_backtests: {
    grain: "cutoff and running task that was warned of or was a long tail",
    time: "cutoff",
    columns: {
      cutoff: [UTC, "Every tenth minute."],
      ...TASK,
      probability,
      is_warned: ["", "`straggler_warnings` would have listed it."],
      is_certain,
      is_warned_by_spark: ["", "Spark 3's rule would have."],
      is_long_tail: ["", "Its label."],
      lead_s: ["s", "From the cutoff to the task's end."],
    },
  },
  straggler_scores: {
    grain: "method of warning",
    columns: {
      method: ["", "`tracecast`, `spark`, or `certain` for those of our warnings that were."],
      warnings: ["", "A task counts at each cutoff."],
      long_tails: ["", "That ran at a cutoff, counted the same way."],
      precision: [SHARE, "Of warnings that were right."],
      recall: [SHARE, "Of long tails that were warned of."],
      f1: ["", "The harmonic mean of those two."],
      lead_median_s: ["s", "From a long tail's first warning to its end."],
    },
  },
  straggler_models: {
    grain: "time at which the warnings learned from ended jobs",
    time: "trained_at",
    columns: {
      trained_at: [UTC, "It serves the cutoffs from then until the next."],
      jobs: ["jobs", "That it learned from."],
      cancelled_share: [SHARE, "Of those that had a running task cancelled."],
      method: ["", "`learned`, or `rule` if learning did no better."],
      learned_f1: ["", "On the latest quarter of the jobs, after learning from the others."],
      rule_f1: ["", "The plain rule's there."],
      coefficients: [
        "log-odds",
        "Of the inputs in sql/demand/stragglers/task_inputs.sql. Null for the rule.",
      ],
    },
  },
};
