import { join } from "node:path";
import { amount, fixed, percent, printable, whole } from "../figures.js";
import { requestUnits } from "../formats/list.js";
import { groupsOf } from "../group-by.js";
import type { Pipeline } from "../pipeline/load-pipeline.js";
import type { Settings } from "../pipeline/settings.js";
import type { RunSummary } from "../pipeline/summary.js";
import { alertSentences, stragglerSentences } from "../report/alert-words.js";
import type { LongTerm, Provision, Standing, Stragglers, TrackRecord } from "../report/summary.js";
import { comparisonParagraphs } from "./comparison-lines.js";
import { loadParagraphs } from "./load-lines.js";
import { machineParagraphs } from "./machine-lines.js";
import { indentedTable } from "./terminal.js";

const SHOWN_SERIES = 12;
const PAPER_MODEL = "igru_sd";

/** What a finished run found, as paragraphs of lines. A log of jobs gets its models' figures only if `verbose`. */
export function findings({ settings }: Pipeline, summary: RunSummary, verbose: boolean): string[][] {
  const { source, capacity, time_zone, comparison } = settings;
  return [
    source.synthetic ? ["The input is synthetic, so these figures describe no real cluster."] : [],
    ...loadParagraphs(summary, { units: requestUnits(source), full: capacity.full, time_zone }),
    [...summary.stragglers.flatMap(stragglerLines), ...stragglerSentences(summary).map(printable)],
    provisionLines(summary.provision, settings),
    longTermLines(summary.long_term),
    ...groupsOf(summary.standings, "measure").map(([measure, rows]) =>
      verbose || measure === null ? standingLines(rows) : [],
    ),
    [...(verbose ? [] : trustLines(summary.standings)), ...summary.track_record.map(trackRecordLine)],
    ...machineParagraphs(summary, verbose || !settings.machines.forecast),
    ...comparisonParagraphs(summary.comparison, comparison?.reported_mape ?? {}),
    summary.alerts.length > 0
      ? ["Alerts that stand:", ...alertSentences(summary).map((line) => `  ${printable(line)}`)]
      : [],
  ];
}

/** Where its results are. */
export function placeLines(
  { out }: Pipeline,
  { tables, behind, engines, stages }: RunSummary,
  verbose: boolean,
): string[] {
  const hasReport = stages.includes("report");
  const engine = engines.map(({ engine }) => engine).join(", ");
  return [
    `Tables: ${join(out, "tables")}`,
    ...(verbose || !hasReport ? wrapped(tables) : []),
    ...(behind.length > 0
      ? ["Behind their inputs, until a run takes them in, as --select +NAME does:", ...wrapped(behind)]
      : []),
    ...(engine ? [`Models: ${join(out, "models")} (engine: ${engine})`] : []),
    ...(hasReport ? [`Report: ${join(out, "report.html")}`] : []),
  ];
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

function provisionLines(outlook: Provision[], { time_zone, capacity }: Settings): string[] {
  const [first] = outlook;
  if (!first) return [];
  const columns: [string, (row: Provision) => string][] = [["series", (row) => row.unique_id]];
  if (!first.is_tomorrow) columns.push(["bucket", (row) => row.period]);
  columns.push(
    ["expected", (row) => amount(row.mean)],
    ["provision", (row) => `${amount(row.level)}${row.level === null || row.is_backed ? "" : "*"}`],
    ["short", (row) => percent(row.short_share)],
    ["slack", (row) => percent(row.slack)],
    ["rule short", (row) => percent(row.rule_short_share)],
    ["rule slack", (row) => percent(row.rule_slack)],
  );
  const period = first.is_tomorrow ? `tomorrow, ${first.period}` : "the busiest bucket ahead";
  const quantile = outlook.find((row) => row.quantile !== null)?.quantile ?? capacity.quantile;
  const unbacked = outlook.filter((row) => row.level !== null && !row.is_backed).length;
  const hidden = outlook.length - SHOWN_SERIES;
  return [
    `Forecast for ${period} (${time_zone}), in the input's units:`,
    ...indentedTable(columns, outlook.slice(0, SHOWN_SERIES)),
    ...(hidden > 0 ? [`  ... and ${whole(hidden)} more series in the table capacity.`] : []),
    `  Provision is the ${quantile} quantile of auto. In the backtest it was short in that share of buckets, and slack is`,
    `  what stood idle, as a share of demand. The rule is the trailing p90 plus ${whole(100 * capacity.rule_margin)}%.`,
    ...(unbacked > 0
      ? [`  * Too little history backs this level. Series with such a level: ${whole(unbacked)}.`]
      : []),
  ];
}

function longTermLines(weeks: LongTerm[]): string[] {
  if (weeks.length === 0) return [];
  const hidden = weeks.length - SHOWN_SERIES;
  return [
    "Further ahead, a week's mean, and the band that should hold it 8 times in 10:",
    ...indentedTable<LongTerm>(
      [
        ["series", (row) => row.unique_id],
        ["week from", (row) => row.week],
        ["expected", (row) => amount(row.mean)],
        ["low", (row) => amount(row.q10)],
        ["high", (row) => amount(row.q90)],
        ["backtested", (row) => (row.is_backtested ? "yes" : "not that far")],
      ],
      weeks.slice(0, SHOWN_SERIES),
    ),
    ...(hidden > 0 ? [`  ... and ${whole(hidden)} more series in the table long_term.`] : []),
  ];
}

const losing = (standings: Standing[]): Standing[] =>
  standings.filter(
    ({ model, vs_naive, vs_seasonal_naive }) =>
      [PAPER_MODEL, "auto"].includes(model) && Math.max(vs_naive ?? 0, vs_seasonal_naive ?? 0) > 1,
  );

/** For a log of jobs, how the forecasts of what is held did, and which model lost to a naive one. */
function trustLines(standings: Standing[]): string[] {
  const held = standings.find(
    ({ measure, model }) => ["held", "used"].includes(measure!) && model === "auto",
  );
  const ratio = Math.max(held?.vs_naive ?? 0, held?.vs_seasonal_naive ?? 0);
  return [
    ...(ratio > 0
      ? [
          `In the backtest, the forecasts of what is ${held!.measure} had ${fixed(ratio, 2)} times the error of the better naive forecast.`,
        ]
      : []),
    ...groupsOf(
      losing(standings).filter(({ measure }) => measure),
      "model",
    ).map(
      ([model, rows]) =>
        `${model} loses to a naive forecast on what is ${new Intl.ListFormat("en-GB").format(rows.map(({ measure }) => measure!))}.`,
    ),
  ];
}

function standingLines(standings: Standing[]): string[] {
  const { measure } = standings[0]!;
  return [
    `Backtest${measure ? ` of what is ${measure}` : ""}: mean absolute error over that of the naive forecasts. Under 1 beats them.`,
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
    ...losing(standings).map(({ model }) => `  ${model} loses to a naive forecast here.`),
  ];
}

function trackRecordLine({ runs, vs_seasonal_naive, short_share }: TrackRecord): string {
  return `Earlier runs with actuals: ${whole(runs)}. auto's error was ${fixed(vs_seasonal_naive, 3)} of seasonal_naive's, and its provision short in ${percent(short_share)} of buckets.`;
}
