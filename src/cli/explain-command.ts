import { amount, fixed, printable, whole } from "../figures.js";
import { type ExplainedTask, type Explanation, explainJob, type WarnedTask } from "../pipeline/explain.js";
import { ruleSentences, whyUnlabelled } from "../report/job-words.js";
import { command, OUT, required } from "./command.js";
import { indentedTable, warn } from "./terminal.js";

function ruleLines({ job, labels, isJobCurrent }: Explanation): string[] {
  if (!isJobCurrent) return ["The job's thresholds are not shown, since jobs is behind task_labels."];
  if (!job.is_complete) return [whyUnlabelled(job)];
  return [
    `Stragglers: ${whole(job.stragglers)}, known since ${job.labelled_at}.`,
    ...ruleSentences(job, labels),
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
