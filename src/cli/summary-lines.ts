import { join } from "node:path";
import { amount, fixed, percent, whole } from "../figures.js";
import { requestUnits } from "../formats/list.js";
import type { Pipeline } from "../pipeline/load-pipeline.js";
import type { Settings } from "../pipeline/settings.js";
import type { RunSummary } from "../pipeline/summary.js";
import type { Outlook, Standing, Stragglers, TrackRecord } from "../report/summary.js";
import { comparisonParagraphs } from "./comparison-lines.js";
import { machineParagraphs } from "./machine-lines.js";
import { indentedTable } from "./terminal.js";

const SHOWN_SERIES = 12;
const PAPER_MODEL = "igru_sd";

/** What a finished run tells the user, as paragraphs of lines. */
export function summaryLines({ out, settings }: Pipeline, summary: RunSummary): string[] {
  const { behind } = summary;
  const engines = summary.engines.map(({ engine }) => engine);
  const paragraphs = [
    settings.source.synthetic ? ["The input is synthetic, so these figures describe no real cluster."] : [],
    summary.stragglers.flatMap(stragglerLines),
    outlookLines(summary.outlook, settings),
    standingLines(summary.standings),
    summary.track_record.map(trackRecordLine),
    ...machineParagraphs(summary),
    ...comparisonParagraphs(summary.comparison, settings.comparison?.reported_mape ?? {}),
    [
      `Tables: ${join(out, "tables")}`,
      ...wrapped(summary.tables),
      ...(behind.length > 0
        ? ["Behind their inputs, until a run takes them in, as --select +NAME does:", ...wrapped(behind)]
        : []),
      ...(engines.length > 0 ? [`Models: ${join(out, "models")} (engine: ${engines.join(", ")})`] : []),
      ...(summary.stages.includes("report") ? [`Report: ${join(out, "report.html")}`] : []),
    ],
  ];
  return paragraphs.flatMap((lines) => (lines.length > 0 ? ["", ...lines] : []));
}

const wrapped = (names: string[]): string[] =>
  [...names.join(", ").matchAll(/\S.{0,95}(?= |$)/g)].map(([line]) => `  ${line}`);

function stragglerLines(totals: Stragglers): string[] {
  const { tasks, labelled, stragglers, long_tails, resource_hungry, cpu_share } = totals;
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

function outlookLines(outlook: Outlook[], { source, time_zone, capacity }: Settings): string[] {
  const [first] = outlook;
  if (!first) return [];
  const columns: [string, (row: Outlook) => string][] = [["series", (row) => row.unique_id]];
  if (!first.is_tomorrow) columns.push(["bucket", (row) => row.period]);
  columns.push(["forecast", (row) => amount(row.yhat)]);
  if (first.straggler_share !== null) columns.push(["stragglers", (row) => percent(row.straggler_share)]);
  columns.push(
    ["provision", (row) => amount(row.level)],
    ["short", (row) => percent(row.short_share)],
    ["slack", (row) => percent(row.slack)],
    ["rule short", (row) => percent(row.rule_short_share)],
    ["rule slack", (row) => percent(row.rule_slack)],
  );
  const period = first.is_tomorrow ? `tomorrow, ${first.period}` : "the busiest bucket ahead";
  const quantile = outlook.find((row) => row.quantile !== null)?.quantile ?? capacity.quantile;
  const hidden = outlook.length - SHOWN_SERIES;
  const known = new Map(Object.entries(requestUnits(source)));
  const units = new Set(outlook.map(({ resource }) => known.get(resource ?? "") ?? "the input's units"));
  return [
    `Forecast for ${period} (${time_zone}), in ${new Intl.ListFormat("en").format(units)}:`,
    ...indentedTable(columns, outlook.slice(0, SHOWN_SERIES)),
    ...(hidden > 0 ? [`  ... and ${whole(hidden)} more series in the table capacity.`] : []),
    `  Provision is the ${quantile} quantile of auto. In the backtest it was short in that share of buckets, and slack is`,
    `  what stood idle, as a share of demand. The rule is the trailing p90 plus ${whole(100 * capacity.rule_margin)}%.`,
  ];
}

function standingLines(standings: Standing[]): string[] {
  if (standings.length === 0) return [];
  const losers = standings.filter(
    ({ model, vs_naive, vs_seasonal_naive }) =>
      [PAPER_MODEL, "auto"].includes(model) && Math.max(vs_naive ?? 0, vs_seasonal_naive ?? 0) > 1,
  );
  return [
    "Backtest: mean absolute error over that of the naive forecasts. Under 1 beats them.",
    ...indentedTable<Standing>(
      [
        ["model", (row) => row.model],
        ["series", (row) => whole(row.series)],
        ["vs naive", (row) => fixed(row.vs_naive, 3)],
        ["vs seasonal_naive", (row) => fixed(row.vs_seasonal_naive, 3)],
        ["q90 covers", (row) => percent(row.coverage_q90)],
      ],
      standings,
    ),
    ...losers.map(({ model }) => `  ${model} loses to a naive forecast here.`),
  ];
}

function trackRecordLine({ runs, vs_seasonal_naive, short_share }: TrackRecord): string {
  return `Earlier runs with actuals: ${whole(runs)}. auto's error was ${fixed(vs_seasonal_naive, 3)} of seasonal_naive's, and its provision short in ${percent(short_share)} of buckets.`;
}
