import { join } from "node:path";
import type { Pipeline } from "../pipeline/load-pipeline.js";
import type { Outlook, StragglerShare, Summary } from "../pipeline/summary.js";
import { formatTable } from "./format.js";

const whole = new Intl.NumberFormat("en-US").format;
const amount = new Intl.NumberFormat("en-US", { minimumSignificantDigits: 4, maximumSignificantDigits: 4 })
  .format;
const percent = new Intl.NumberFormat("en-US", { style: "percent", minimumFractionDigits: 1 }).format;

/** What a finished run tells the user, as paragraphs of lines. */
export function summaryLines({ out, settings }: Pipeline, summary: Summary): string[] {
  const paragraphs = [
    settings.source.synthetic ? ["The input is synthetic, so these figures describe no real cluster."] : [],
    summary.stragglers ? stragglerLines(summary.stragglers) : [],
    outlookLines(summary.outlook, settings.time_zone),
    [
      `Tables: ${join(out, "tables")}`,
      `  ${summary.tables.join(", ")}`,
      ...(summary.engines.length > 0
        ? [`Models: ${join(out, "models")} (engine: ${summary.engines.join(", ")})`]
        : []),
    ],
  ];
  return paragraphs.flatMap((lines) => (lines.length > 0 ? ["", ...lines] : []));
}

function stragglerLines(share: StragglerShare): string[] {
  const { tasks, labelled, stragglers, long_tails, resource_hungry, cpu_share } = share;
  if (labelled === 0)
    return [`Stragglers: none of the ${whole(tasks)} tasks is in a complete job, so none is labelled.`];
  const hungry =
    resource_hungry === null
      ? "no usage to find resource-hungry ones"
      : `${whole(resource_hungry)} resource-hungry`;
  return [
    `Stragglers: ${whole(stragglers)} of ${whole(labelled)} labelled tasks (${percent(stragglers / labelled)}), with ${percent(cpu_share)} of all CPU requested.`,
    `  ${whole(long_tails)} long-tail, ${hungry}. Unlabelled, in incomplete jobs: ${whole(tasks - labelled)}.`,
  ];
}

function outlookLines(outlook: Outlook[], timeZone: string): string[] {
  if (outlook.length === 0) return [];
  const rows = outlook.map((row) => [
    row.resource,
    row.model,
    ...[row.total, row.straggler, row.non_straggler].map(amount),
  ]);
  return [
    `Forecast of requests for ${outlook[0]!.period} (${timeZone}), in the trace's units:`,
    ...formatTable(["resource", "model", "total", "straggler", "non-straggler"], rows).map(
      (line) => `  ${line}`,
    ),
  ];
}
