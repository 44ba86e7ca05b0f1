// What is wasted, and who causes it.

import type { Context } from "../context.js";
import type { Dataset } from "../datasets.js";
import { aside, type Content, html, paragraphs, section } from "../html.js";
import { cpuHours, RESOURCE_NAMES, wasteSentences } from "../load-words.js";
import { INK, line } from "../marks.js";
import type { Field } from "../packed.js";
import type { Summary } from "../summary.js";
import { explorer, field, picked, table, timeChart } from "../widgets.js";

/** The owners whose load is drawn. */
const CHARTED = 1000;

export const heldFields = (units: Record<string, string>): Field[] => [
  field(`Held (${cpuHours(units)})`, "cpu_held_h"),
  field("GPU-hours", "gpu_held_h"),
  field("Node-hours", "nodes_held_h"),
];

export async function wastePart(context: Context, { waste }: Summary, jobs: Dataset): Promise<Content> {
  const { data, units, has } = context;
  if (!has("waste_by_owner")) return false;
  const hours = cpuHours(units);
  const owners = data.items(await data.query("waste/owners"), () => ({ label: null }));
  const resource = ["cpu", "gpu", "nodes"].find((name) => owners.rows.some((row) => row[`${name}_held_h`]));
  const ranked = { gpu: "GPU-hours", nodes: "node-hours" }[String(resource)] ?? hours;
  const figures = [
    field("Jobs", "jobs", "count"),
    ...heldFields(units),
    field("Of all CPU", "share", "share"),
    field("Lost", "lost_h"),
    field("Unused", "unused_h"),
    field("CPU used", "cpu_efficiency", "share"),
    field("Memory used", "memory_efficiency", "share"),
    field("In long tails", "straggler_cpu_h"),
  ];
  return section(
    "waste",
    "Waste, and who causes it",
    paragraphs(waste.flatMap((row) => wasteSentences(row, units))),
    aside(
      waste.length === 0 &&
        !resource &&
        "Waste needs each job's start and end: the columns Start and End in a Slurm dump, or start and end in a task table.",
    ),
    aside(
      waste.some(({ cpu_efficiency }) => cpu_efficiency === null) &&
        "What was held and not used needs measured use: the column TotalCPU in a Slurm dump, cpu_used in a task table, SWF's CPU time or Google's task_usage.",
    ),
    aside(
      owners.rows.length === 0 && "Owners need the column User in a Slurm dump, or owner in a task table.",
    ),
    table(
      context,
      `Over the whole input. Lost hours went to attempts that failed, timed out or were evicted. Unused ones were held and stood idle. All are ${hours}.`,
      owners,
      { title: `Owners by ${ranked}`, fields: [field("Owner", "owner", "text", "owner"), ...figures] },
    ),
    explorer(
      context,
      owners,
      "Owner",
      timeChart(
        context,
        html`${RESOURCE_NAMES[resource ?? "cpu"]} held by the owner ${picked("label")}, over the whole input`,
        owners.rows.length > CHARTED && `It is drawn for the ${CHARTED} largest owners.`,
        await data.query("waste/owner_load", {
          of: owners,
          first: CHARTED,
          digits: 4,
          variables: { resource },
        }),
        {
          axis: units[resource ?? "cpu"] ?? "nodes",
          height: 160,
          lines: [line("held", "held", INK.pale, "bar")],
        },
      ),
      table(context, "", jobs, {
        title: "This owner's costliest jobs",
        of: "owner",
        sort: ["cost", -1],
        fields: [
          field("Job", "job", "text", "job"),
          field("Name", "job_name", "text"),
          field("Submitted", "submitted_at", "time"),
          field("Tasks", "tasks", "count"),
          ...heldFields(units),
        ],
      }),
    ),
    table(context, "As for owners.", await data.query("waste/accounts"), {
      title: `Accounts by ${ranked}`,
      fields: [field("Account", "account", "text"), ...figures],
    }),
  );
}
