// The first screen: whether there is enough and until when, what needs attention, how far to trust that, and what has changed.

import { rounded, whole } from "../../figures.js";
import { dayText, pickLink } from "../cells.js";
import type { Context, StageLine } from "../context.js";
import type { Dataset } from "../datasets.js";
import { aside, type Content, html, paragraphs, section } from "../html.js";
import { latelySentence, RESOURCE_NAMES, untilSentence, verdictOf } from "../load-words.js";
import { type Series, seriesIn } from "../series-names.js";
import type { Outlook, Summary } from "../summary.js";
import { field, table } from "../widgets.js";
import { attentionLines } from "./attention.js";
import { changeSentences } from "./changes.js";
import { trustSentences } from "./trust.js";

const DAY_S = 86_400;
const CARDS = 3;
const UNIT_NOTES: Record<string, string> = {
  "largest machines":
    "The trace counts in machines' worth: 1 is all the CPU, or all the memory, of the cluster's largest machine.",
  machines: "Without their sizes, use is counted in machines' worth: 1 is one machine in full use.",
};

type Plan = [period: string, amount: number | null | undefined];

function plans(periods: Plan[], lead: string): Content {
  const known = periods.filter(([, amount]) => amount != null);
  const cells = known.map(
    ([period, amount]) => html`<div><dt>${period}</dt><dd>${rounded(amount!)}</dd></div>`,
  );
  return known.length > 0 && html`<p class="aside">${lead}</p><dl class="plans">${cells}</dl>`;
}

function resourceCard(
  row: Outlook,
  today: { level?: number; day?: string },
  { units, full }: Context,
  isFleet: boolean,
): Content {
  const given = units[row.resource] ?? row.resource;
  const unit = given in UNIT_NOTES ? "machines' worth" : given;
  const verdict = verdictOf(row) ?? "no size is known";
  return html`<div class="card"><h3>${RESOURCE_NAMES[row.resource]}: <span class="${row.status}">${verdict}</span></h3>
<p>${latelySentence(row, full, isFleet, ` ${unit.replace("the input's", "input")}`)} ${untilSentence(row)}${row.status === null && ` To learn whether that is enough, set capacity.installed.${row.resource}.`}</p>
${plans(
  [
    [`Rest of ${today.day}`, today.level],
    [`Tomorrow, ${row.level_from}`, row.level_day],
    ["The 7 days from then", row.level_week],
  ],
  `To plan for in the busiest hour, in ${unit}:`,
)}</div>`;
}

function seriesCard(row: Series, { time_zone }: Context): Content {
  const day = (seconds: number): string => dayText(seconds).replace(/ \d+$/, "");
  return html`<div class="card"><h3>${pickLink("series", row.series)}</h3>${
    plans(
      [
        [`Rest of ${day(row.today)}`, row.level_today],
        [`Tomorrow, ${day(row.today + DAY_S)}`, row.level_tomorrow],
        row.level_week === null
          ? [`Up to ${dayText(row.until_ds!, time_zone)}`, row.level_ahead]
          : ["The 7 days from then", row.level_week],
      ],
      `To plan for in the busiest ${row.step}, in the input's units:`,
    ) || aside("It has too little history for an amount to plan for.")
  }</div>`;
}

/** For an input without an outlook, and without a series to plan for. */
function whyNoAdvice({ sizing, fleet }: Summary, stages: StageLine[], { has }: Context): Content {
  if (fleet.length > 0 && fleet.every(({ metric }) => metric === "disk"))
    return "There is no advice, since that needs CPU or memory and the input has only disk. Each machine's history and forecast are below.";
  if (
    sizing.length > 0 &&
    sizing.every(({ advised, doubt }) => advised === 0 && doubt === "unknown_capacity")
  )
    return `There is no advice, since the values do not fit what a machine is taken to have.${stages.some(({ warnings }) => warnings.length > 0) ? " The warning above says how to mend that." : ""} If they are not CPU at all, set source.metric.`;
  if (has("outlook"))
    return "There is no answer, since the input does not say what was held. That needs each job's start, end and size, or a week of usage.";
  if (has("machine_watchlist"))
    return "This run has no totals of the fleet, as under load.forecast: false or with saved models. Its machines are judged below.";
  return has("forecasts") && !has("attempts") && !has("machine_usage")
    ? "There is no advice, since no series has a forecast. The table skipped says why."
    : "There is no answer, since this run made no outlook. That needs a run without --select, and for a fleet machines.forecast.";
}

export async function answerPart(
  context: Context,
  summary: Summary,
  items: Dataset,
  stages: StageLine[],
): Promise<Content> {
  const { data, units, has } = context;
  const today = (await data.query("load/today")).rows;
  const wholes = summary.outlook.filter(({ group_by }) => group_by === "all");
  const own = seriesIn(items).filter(({ measure }) => measure === null);
  const shown = wholes.length > 0 ? [] : own.filter(({ until_ds }) => until_ds !== null).slice(0, CARDS);
  const cards = [
    wholes.map((row) =>
      resourceCard(
        row,
        today.find(({ resource }) => resource === row.resource) ?? {},
        context,
        has("fleet_hourly"),
      ),
    ),
    shown.map((row) => seriesCard(row, context)),
  ];
  const column = (title: string, lines: Content[]): Content =>
    lines.some(Boolean) && html`<div><h3>${title}</h3>${paragraphs(lines)}</div>`;
  const noAdvice = wholes.length + shown.length === 0 && whyNoAdvice(summary, stages, context);
  return section(
    "answer",
    shown.length > 0 ? "What to plan for" : "Is there enough?",
    noAdvice && html`<p class="lead">${noAdvice}</p>`,
    html`<div class="cards">${cards}</div>`,
    aside([
      wholes.length > 0 && UNIT_NOTES[units.cpu!],
      shown.length > 0 &&
        `A table of series does not say what is installed, so whether that is enough is for you to judge.${own.length > shown.length ? ` These are the largest of ${whole(own[0]!.all_series)} series.` : ""}`,
    ]),
    html`<div class="columns">${[
      column("What needs attention", attentionLines(summary, own, (await data.query("gaps")).rows, context)),
      column("How far to trust this", trustSentences(summary, seriesIn(items), context)),
      column("Since the last run", await changeSentences(context)),
    ]}</div>`,
  );
}

export async function alertPart(context: Context): Promise<Content> {
  return section(
    "alerts",
    "Alerts",
    table(context, "", await context.data.query("alerts"), {
      title: "All that stand",
      fields: [
        field("Rule", "rule", "text"),
        field("What was found", "message", "text"),
        field("Since", "since", "time"),
      ],
    }),
  );
}
