import { amount, percent, whole } from "../figures.js";
import { chart, colours, INK, type Mark, threshold, valueAxis } from "./chart.js";
import type { Context } from "./context.js";
import { type Column, type Content, figure, html, pair, section, table } from "./html.js";
import type { Summary } from "./summary.js";

interface Costly {
  job: string;
  job_name: string | null;
  owner: string | null;
  tasks: number;
  stragglers: number;
  cpu: number;
}

interface Task {
  job: string;
  cpu_mean: number | null;
}

const LABELS = colours("label", {
  "long tail": INK.warm,
  "resource-hungry": "#8250df",
  "not a straggler": "#9ecbff",
});

export async function stragglerSection({ read, units }: Context, summary: Summary): Promise<Content> {
  const [totals] = summary.stragglers;
  if (!totals) return false;
  const { tasks, labelled, stragglers, cpu_share } = totals;
  const unlabelled =
    tasks > labelled &&
    `Another ${whole(tasks - labelled)} are unlabelled, in jobs that the input does not hold whole.`;
  if (stragglers === 0)
    return section(
      "Stragglers",
      html`<p>None of the ${whole(labelled)} labelled tasks is a straggler. ${unlabelled}</p>`,
    );

  const example = await read<Task>("example_job", "jobs", "task_labels");
  const counts: Column<Costly>[] = [
    ["Stragglers", (row) => `${whole(row.stragglers)} of ${whole(row.tasks)}`, "number"],
    [`Their CPU (${units.cpu})`, (row) => amount(row.cpu), "number"],
  ];
  const owner: Column<Costly> = ["Owner", (row) => row.owner, "name"];
  return section(
    "Stragglers",
    html`<p>${whole(stragglers)} of ${whole(labelled)} labelled tasks (${percent(stragglers / labelled)}) are stragglers. They made ${percent(cpu_share)} of all requests for CPU. ${unlabelled}</p>`,
    pair(
      figure(
        "Share by job size",
        "A task that meets both rules counts as a long tail.",
        sizeChart(await read("job_sizes", "jobs")),
      ),
      figure(
        `The tasks of job ${example[0]?.job}`,
        "A long tail runs above the dashed line.",
        durationChart(example),
      ),
      figure(
        "Their usage",
        "A resource-hungry task lies beyond both of the job's means.",
        usageChart(example, units.cpu!),
      ),
    ),
    figure(
      "The jobs whose stragglers asked for most",
      "tracecast explain JOB_ID says why each task got its label.",
      table<Costly>(
        [["Job", (row) => row.job, "name"], ...counts, ["Name", (row) => row.job_name, "name"], owner],
        await read("costly_jobs", "jobs"),
      ),
    ),
    figure(
      "The users whose stragglers asked for most",
      "",
      table<Costly>([owner, ...counts], await read("costly_users", "users")),
    ),
  );
}

function sizeChart(rows: { only_hungry: number }[]): Content {
  const kinds = {
    "long tail": INK.warm,
    ...(rows.some((row) => row.only_hungry > 0) && { "resource-hungry": "#8250df" }),
  };
  return chart(rows, [
    {
      transform: [
        { fold: ["long_tail", "only_hungry"], as: ["rule", "share"] },
        { calculate: "datum.rule === 'long_tail' ? 'long tail' : 'resource-hungry'", as: "label" },
      ],
      mark: { type: "bar", tooltip: true },
      encoding: {
        x: {
          field: "size",
          type: "ordinal",
          sort: null,
          title: "Tasks in the job",
          axis: {
            labelAngle: 0,
            labelOverlap: false,
            labelExpr: "split(replace(datum.label, ' to ', ' to|'), '|')",
          },
        },
        y: valueAxis("share", "Stragglers (share of tasks)", "~%"),
        color: colours("label", kinds),
      },
    },
  ]);
}

const points = (x: string, y: string, xTitle: string, yTitle: string): Mark => ({
  mark: { type: "circle", size: 28, opacity: 0.8, tooltip: true },
  encoding: {
    x: { ...valueAxis(x, xTitle), scale: { zero: false } },
    y: valueAxis(y, yTitle),
    color: LABELS,
  },
});

function durationChart(tasks: Task[]): Content {
  return chart(tasks, [
    points("task", "duration_s", "Task index", "Duration (s)"),
    threshold("y", "long_tail_threshold_s"),
  ]);
}

function usageChart(tasks: Task[], unit: string): Content {
  return chart(
    tasks.filter(({ cpu_mean }) => cpu_mean !== null),
    [
      points("cpu_mean", "length_s", `Mean CPU used (${unit})`, "Length of usage (s)"),
      threshold("x", "cpu_threshold"),
      threshold("y", "length_mean_s"),
    ],
  );
}
