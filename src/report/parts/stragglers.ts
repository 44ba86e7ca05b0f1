// Stragglers, and the costliest jobs with the reasons for their labels.

import { percent, whole } from "../../figures.js";
import { stragglerSentences } from "../alert-words.js";
import type { Context } from "../context.js";
import type { Dataset } from "../datasets.js";
import { aside, type Content, html, pair, paragraphs, section } from "../html.js";
import { type JobThresholds, ruleSentences, whyUnlabelled } from "../job-words.js";
import { colours, INK, threshold, valueAxis } from "../marks.js";
import type { Mark, Row } from "../packed.js";
import type { Stragglers, Summary } from "../summary.js";
import { explorer, field, picked, plot, table } from "../widgets.js";
import { heldFields } from "./waste.js";

/** Of each job, this many stragglers and as many other tasks are shown. */
const TASKS = 100;
const CHOSEN_TASKS = 2000;
const LABELS = {
  "long tail": INK.warm,
  "resource-hungry": INK.purple,
  both: INK.limit,
  "no straggler": INK.pale,
  unlabelled: INK.quiet,
};

export async function readJobs({ data, labels }: Context): Promise<Dataset> {
  return data.items(await data.query("jobs/items"), (row) => {
    const job = row as unknown as JobThresholds & { tasks: number; stragglers: number };
    const note =
      job.tasks < Math.max(2, labels.min_peers)
        ? ["It has too few tasks to compare, so none can be a straggler."]
        : job.is_complete
          ? [
              `Stragglers: ${whole(job.stragglers)} of its ${whole(job.tasks)} tasks.`,
              ...ruleSentences(job, labels),
            ]
          : [whyUnlabelled(job)];
    return {
      label: row.owner === "(none)" ? row.job! : `${row.job}, of the owner ${row.owner}`,
      note: note.join(" "),
    };
  });
}

function totalSentences({ tasks, labelled, stragglers, cpu_share }: Stragglers, { labels }: Context): string {
  const rule = `A straggler is a task that runs over ${labels.multiplier} times the ${labels.centre} of its job's tasks, a long tail, or that uses more than they do for longer.`;
  if (labelled === 0)
    return `${rule} No task is labelled, since the input holds no job from its submit to its end.`;
  const found =
    stragglers === 0
      ? `None of the ${whole(labelled)} labelled tasks is one.`
      : `${whole(stragglers)} of ${whole(labelled)} labelled tasks (${percent(stragglers / labelled)}) are. They made ${percent(cpu_share)} of all requests for CPU.`;
  return `${rule} ${found}${tasks > labelled ? ` Another ${whole(tasks - labelled)} are unlabelled, in jobs that the input does not hold whole.` : ""}`;
}

export async function stragglerPart(context: Context, summary: Summary, jobs: Dataset): Promise<Content> {
  const { data, units, chosen } = context;
  const [totals] = summary.stragglers;
  if (!totals) return false;
  const sizes = await data.query("jobs/sizes");
  return section(
    "stragglers",
    "Stragglers, and the costliest jobs",
    paragraphs([totalSentences(totals, context), stragglerSentences(summary).join(" ")]),
    aside(
      sizes.rows.length === 0 &&
        "Stragglers need ended jobs of several tasks: arrays in a Slurm dump, the columns job and task in a task table, or source.peers for SWF.",
    ),
    table(context, "", await data.query("jobs/warnings"), {
      title: "Running tasks that are expected to end as long tails",
      fields: [
        field("Job", "job", "text"),
        field("Task", "task_index", "text"),
        field("Owner", "owner", "text"),
        field("Probability", "probability", "share"),
        field("So far", "running_s", "duration"),
        field("Its peers", "peers_s", "duration"),
        field("Machine", "machine_id", "text"),
      ],
    }),
    pair(
      totals.stragglers > 0 && sizeChart(context, sizes),
      table(context, "", await data.query("jobs/machines"), {
        title: "Machines with more long tails than chance explains",
        fields: [
          field("Machine", "machine_id", "text"),
          field("Tasks", "tasks", "count"),
          field("Long tails", "long_tails", "count"),
          field("By chance", "expected"),
          field("In jobs", "jobs", "count"),
        ],
      }),
    ),
    table(
      context,
      "Those whose stragglers cost most, and those that held most. For another, run tracecast report --job ID.",
      jobs,
      {
        title: "The costliest jobs",
        fields: [
          field("Job", "job", "text", "job"),
          field("Name", "job_name", "text"),
          field("Owner", "owner", "text", "owner"),
          field("Tasks", "tasks", "count"),
          field("Stragglers", "stragglers", "count"),
          ...heldFields(units),
          field("In long tails", "straggler_cpu_h"),
        ],
      },
    ),
    await jobExplorer(context, jobs, chosen.job.length > 0 ? CHOSEN_TASKS : TASKS),
  );
}

function sizeChart(context: Context, sizes: Dataset): Content {
  const kinds = {
    "long tail": INK.warm,
    ...(sizes.rows.some((row) => row.only_hungry) && { "resource-hungry": INK.purple }),
  };
  return plot(
    context,
    "The share of tasks that straggle, by the size of their job",
    "A task that meets both rules counts as a long tail.",
    sizes,
    {
      fields: [
        field("Tasks in the job", "size", "text"),
        field("Jobs", "jobs", "count"),
        field("Long tails", "long_tail", "share"),
        field("Only resource-hungry", "only_hungry", "share"),
      ],
      layer: [
        {
          transform: [
            { fold: ["long_tail", "only_hungry"], as: ["rule", "share"] },
            { calculate: "datum.rule === 'long_tail' ? 'long tail' : 'resource-hungry'", as: "label" },
          ],
          mark: "bar",
          encoding: {
            x: {
              field: "size",
              type: "ordinal",
              sort: null,
              title: "Tasks in the job",
              axis: {
                labelAngle: 0,
                labelOverlap: false,
                labelExpr: "split(replace(datum.label, 'to ', 'to|'), '|')",
              },
            },
            y: valueAxis("share", "Share of tasks", "~%"),
            color: colours("label", kinds),
          },
        },
      ],
    },
  );
}

function points(rows: Row[], x: string, y: string, xTitle: string, yTitle: string): Mark {
  const present = Object.entries(LABELS).filter(([label]) => rows.some((row) => row.label === label));
  return {
    mark: { type: "circle", size: 36, opacity: 0.85 },
    encoding: {
      x: { ...valueAxis(x, xTitle), scale: { zero: false } },
      y: valueAxis(y, yTitle),
      color: colours("label", Object.fromEntries(present)),
    },
  };
}

async function jobExplorer(context: Context, jobs: Dataset, most: number): Promise<Content> {
  const tasks = await context.data.query("jobs/tasks", { of: jobs, digits: 5, variables: { points: most } });
  const measured = { ...tasks, rows: tasks.rows.filter(({ cpu_mean }) => cpu_mean !== null) };
  const cpu = `Mean CPU used (${context.units.cpu})`;
  const fields = [
    field("Task", "task_index", "text"),
    field("Label", "label", "text"),
    field("Ran (s)", "duration_s"),
    field("Measured for (s)", "length_s"),
    field(cpu, "cpu_mean"),
  ];
  return explorer(
    context,
    jobs,
    "Job",
    paragraphs([html`<strong>Job ${picked("label")}.</strong> ${picked("note")}`]),
    pair(
      plot(
        context,
        "How long its tasks ran, against the threshold",
        `Up to ${whole(most)} of its stragglers, and as many other tasks.`,
        tasks,
        {
          fields,
          layer: [
            points(tasks.rows, "task_index", "duration_s", "Task", "Duration (s)"),
            ...threshold("y", "long_tail_threshold_s", "threshold"),
          ],
        },
      ),
      plot(
        context,
        "What its tasks used, against the job's means",
        "A resource-hungry task lies beyond both lines.",
        measured,
        {
          fields,
          layer: [
            points(measured.rows, "cpu_mean", "length_s", cpu, "Measured for (s)"),
            ...threshold("x", "cpu_threshold", "mean"),
            ...threshold("y", "length_mean_s", "mean"),
          ],
        },
      ),
    ),
    table(context, "", tasks, {
      title: "Its stragglers",
      of: "job",
      only: ["label", ["long tail", "resource-hungry", "both"]],
      sort: ["duration_s", -1],
      fields,
    }),
  );
}
