import { amount, fixed, printable, whole } from "../figures.js";
import {
  type ExplainedJob,
  type ExplainedTask,
  type Explanation,
  explainJob,
  type WarnedTask,
} from "../pipeline/explain.js";
import { command, OUT, required } from "./command.js";
import { indentedTable, warn } from "./terminal.js";

function whyIncomplete({ submitted_at, ended_at }: ExplainedJob): string {
  if (submitted_at === null)
    return "the input does not hold its submission, so it began before the input or in a hole";
  if (ended_at === null) return "the input does not show the end of it and of all its tasks";
  return "its life crosses a missing file, of events or of usage";
}

function ruleLines({ job, labels, isJobCurrent }: Explanation): string[] {
  if (!isJobCurrent) return ["The job's thresholds are not shown, since jobs is behind task_labels."];
  if (!job.is_complete) return [`No task is labelled: ${whyIncomplete(job)}.`];
  const memory = labels.count_memory ? ` or more memory than ${amount(job.memory_mean)}` : "";
  return [
    `Stragglers: ${whole(job.stragglers)}, known since ${job.labelled_at}.`,
    job.long_tail_threshold_s === null
      ? "No task has a finished attempt, so none is a long tail."
      : `A long tail runs over ${whole(job.long_tail_threshold_s)} s, which is ${labels.multiplier} times the job's ${labels.centre}.`,
    job.length_mean_s === null
      ? "No task has usage, so none is resource-hungry."
      : `A resource-hungry task uses more CPU than ${amount(job.cpu_mean)}${memory}, for over ${whole(job.length_mean_s)} s. Those are the job's means.`,
  ];
}

function warnedLines(warned: WarnedTask[]): string[] {
  if (warned.length === 0) return [];
  const table = indentedTable<WarnedTask>(
    [
      ["task", (task) => task.task],
      ["probability", (task) => fixed(task.probability, 2)],
      ["so far s", (task) => whole(Math.round(task.running_s))],
      ["peers s", (task) => whole(Math.round(task.peers_s))],
      ["why", (task) => task.why],
    ],
    warned,
  );
  return [`Running at ${warned[0]!.as_of}, and expected to end as long tails:`, ...table, ""];
}

export const explainCommand = command(
  "explain <job>",
  "Show why each task of a job was or was not labelled a straggler, or is warned of",
  (yargs) =>
    yargs.positional("job", required("A job_id")).options(OUT).example("$0 explain 6250006817 | less", ""),
  async ({ job: id, out }) => {
    const explanation = await explainJob(out, id);
    const { job, tasks, time_zone } = explanation;
    for (const warning of explanation.warnings) warn(warning);
    const heading = [
      `Job ${id}${job.name === null ? "" : `, named ${job.name}`}${job.owner === null ? "" : `, of ${job.owner}`}. Tasks: ${whole(job.tasks)}.`,
      `Submitted: ${job.submitted_at ?? "unknown"}. Ended: ${job.ended_at ?? "unknown"}. Times are in ${time_zone}.`,
      ...ruleLines(explanation),
    ];
    const table = indentedTable<ExplainedTask>(
      [
        ["task", (task) => task.task],
        ["attempts", (task) => String(task.attempts)],
        ["duration s", (task) => whole(task.duration_s)],
        ["length s", (task) => whole(task.length_s)],
        ["mean CPU", (task) => amount(task.cpu_mean)],
        ["label", (task) => task.label],
        ["why", (task) => task.why],
      ],
      tasks,
    );
    console.log([...heading.map(printable), "", ...warnedLines(explanation.warned), ...table].join("\n"));
  },
);
