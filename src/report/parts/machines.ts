// The machines to look at, their sizes, and each one's history and forecast.

import { roundedShare, spanName, whole } from "../../figures.js";
import type { Context } from "../context.js";
import type { Dataset } from "../datasets.js";
import { METRIC_NAMES, recordOf, sizingAdvice, sizingSentences } from "../fleet-words.js";
import { aside, type Content, html, paragraphs, section } from "../html.js";
import { INK, line } from "../marks.js";
import type { Summary } from "../summary.js";
import { explorer, field, picked, table, timeChart } from "../widgets.js";

const PERIODS_S = [300, 900, 1800, 3600, 7200, 10_800, 21_600, 43_200, 86_400, 172_800, 345_600, 604_800];
/** Past this a machine has only its highest readings and its coming peaks. */
const DETAILED_MACHINES = 2500;

const [MACHINE, METRIC] = [field("Machine", "machine", "text", "machine"), field("Metric", "metric", "text")];
const STATUS = field("Status", "status", "text");
const PEAK = [
  field("Expected peak", "peak", "share"),
  field("Should stay under", "peak_upper", "share"),
  field("Likeliest at", "peak_at", "time"),
];
const SIZE = [
  field("Advice", "advice", "text"),
  field("Has", "size"),
  field("Needs", "needed"),
  field("In", "unit", "text"),
];

export async function machinePart(context: Context, summary: Summary): Promise<Content> {
  const { data } = context;
  const items = data.items(await data.query("machines/items"), () => ({ label: null }));
  if (items.rows.length === 0) return false;
  const advice = await data.query("machines/advice", { of: items, digits: 4 });
  return section(
    "machines",
    "Machines",
    lists(context, advice, summary),
    explorer(
      context,
      items,
      "Machine",
      table(context, "", advice, {
        title: "What is said of this machine",
        of: "machine",
        fields: [METRIC, STATUS, ...PEAK, ...SIZE],
      }),
      await usageCharts(context, items),
    ),
    paragraphs(
      summary.sizing.map(
        (row) => html`<strong>${METRIC_NAMES[row.metric]}.</strong> ${sizingSentences(row).join(" ")}`,
      ),
    ),
    aside(sizingAdvice(summary.sizing).join(" ")),
    table(
      context,
      "For the next 7 days. At the size that it needs, a machine would not be hot, and its peak of the last five weeks would fit.",
      advice,
      {
        title: "Machines to resize",
        only: ["advice", ["shrink", "grow"]],
        sort: ["freed", -1],
        fields: [
          MACHINE,
          METRIC,
          ...SIZE,
          field("Frees", "freed"),
          field("Money", "money_freed"),
          field("Days short in the backtest", "short_share", "share"),
        ],
      },
    ),
  );
}

function lists(context: Context, advice: Dataset, { watchlist }: Summary): Content {
  const [hot, idle, day] = [roundedShare(context.hot), roundedShare(context.idle), watchlist[0]?.day];
  const record = (status: string): string => {
    const row = watchlist.find((each) => each.status === status && each.metric === "cpu");
    return row ? recordOf(row).replace("backtest", "backtest of CPU") : "";
  };
  return [
    table(
      context,
      `A machine is hot if its highest reading of the day is expected to reach ${hot} of what it has. It may run hot if that cannot be ruled out. ${record("hot")}`,
      advice,
      {
        title: `Machines that run hot on ${day}`,
        only: ["status", ["hot", "may run hot"]],
        sort: ["peak", -1],
        fields: [MACHINE, METRIC, STATUS, ...PEAK],
      },
    ),
    table(
      context,
      `A machine is idle if even its highest reading of the day should stay under ${idle} of its CPU. ${record("idle")}`,
      advice,
      {
        title: `Machines that sit idle on ${day}`,
        only: ["status", ["idle"]],
        sort: ["peak_upper", 1],
        fields: [MACHINE, ...PEAK.slice(0, 2)],
      },
    ),
    table(
      context,
      "They have stopped reporting, have had one value for two days, or have under three days of history.",
      advice,
      {
        title: "Machines that cannot be judged",
        only: ["status", ["silent", "stuck", "too little history"]],
        sort: ["status", 1],
        fields: [MACHINE, METRIC, STATUS, field("Last seen", "last_seen_at", "time")],
      },
    ),
  ];
}

async function usageCharts(context: Context, items: Dataset): Promise<Content> {
  const { data, room, bucket_s } = context;
  const [span] = (await data.query("machines/span")).rows as unknown as {
    span_s: number;
    metrics: string[] | null;
  }[];
  const metrics = Object.keys(METRIC_NAMES).filter((metric) => span?.metrics?.includes(metric));
  const is_detailed = items.rows.length <= DETAILED_MACHINES;
  const periods = room / items.rows.length / metrics.length / (is_detailed ? 2 : 4);
  const period_s = [bucket_s, ...PERIODS_S.filter((each) => each > bucket_s)].find(
    (each, index, all) => span!.span_s / each <= periods || index === all.length - 1,
  )!;
  const is_coarse = period_s > bucket_s || !is_detailed;
  const charts: Content[] = [];
  for (const metric of metrics) {
    const usage = await data.query("machines/usage", {
      of: items,
      digits: is_detailed ? 3 : 2,
      variables: { metric, period_s, is_detailed, is_coarse },
    });
    charts.push(
      timeChart(
        context,
        html`${METRIC_NAMES[metric]} of ${picked("label")}: the last weeks${context.has("machine_forecasts") && ", and its forecast"}`,
        "",
        usage,
        {
          axis: "the input's units",
          height: 200,
          lines: [
            line(`highest in ${spanName(period_s)}`, "highest", INK.actual),
            line(is_coarse ? "mean" : "reading", "mean", is_coarse ? INK.quiet : INK.actual),
            line("expected", "expected", INK.green, "points"),
            line("day's expected peak", "median", INK.forecast, "span"),
            line("day's peak should stay under", "level", INK.warm, "span"),
            line("hot", "hot", INK.limit, "rule"),
          ],
        },
      ),
    );
  }
  return [
    charts,
    aside(
      is_coarse &&
        `With ${whole(items.rows.length)} machines, each point stands for ${spanName(period_s)}. For every reading of chosen ones, run tracecast report --machine NAME.`,
    ),
  ];
}
