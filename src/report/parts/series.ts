// Each series' history and forecast, and how the models did on it.

import { whole } from "../../figures.js";
import type { Context } from "../context.js";
import type { Dataset } from "../datasets.js";
import { aside, type Content, folded, html, pair, paragraphs, section } from "../html.js";
import { colours, countAxis, INK, line, linesByModel, modelLines, valueAxis } from "../marks.js";
import { seriesIn } from "../series-names.js";
import { explorer, field, picked, plot, table, timeChart } from "../widgets.js";

/** The series whose models are drawn too. */
const DIAGNOSED = 60;
const BAND = "8 times in 10";

/** A user's own series stand in the open. The others repeat the load, and go with the models. */
export async function seriesParts(
  context: Context,
  items: Dataset,
): Promise<{ open: Content; models: Content }> {
  const own = { ...items, rows: items.rows.filter(({ measure }) => measure === null) };
  const forecasts = await forecastCharts(context, items);
  const hidden = (seriesIn(items)[0]?.all_series ?? 0) - items.rows.length;
  const list = table(
    context,
    "The first figures are what to plan for in the busiest step. The error is the backtest's, as a share of the actual values, and over that of the better naive forecast: under 1 beats it.",
    own,
    {
      title: "What to plan for in each series",
      fields: [
        field("Series", "series", "text", "series"),
        field("Note", "status", "text"),
        field("Rest of today", "level_today"),
        field("Tomorrow", "level_tomorrow"),
        field("Next 7 days", "level_week"),
        field("Whole forecast", "level_ahead"),
        field("Error", "error_share", "share"),
        field("Over naive", "vs_naive"),
        field("Plan fell short", "short_share", "share"),
      ],
    },
  );
  return {
    open:
      own.rows.length > 0 &&
      section(
        "series",
        "Series",
        explorer(context, items, "Series", forecasts),
        list,
        aside(
          hidden > 0 &&
            `The ${whole(hidden)} smallest are left out. For those, run tracecast report --series ID.`,
        ),
      ),
    models: folded(
      "models",
      "Models and backtests",
      explorer(
        context,
        items,
        "Series",
        own.rows.length === 0 && forecasts,
        await modelCharts(context, items),
      ),
      aside(
        items.rows.length > DIAGNOSED &&
          `Models are drawn for the first ${DIAGNOSED} series. For another, run tracecast report --series ID.`,
      ),
      table(
        context,
        "Short is the share of steps whose demand passed the plan. Idle is what was planned above demand, as a share of demand. The rule is an autoscaler's: the 90th percentile of the last days, plus a margin.",
        { ...items, rows: items.rows.filter(({ short_share }) => short_share !== null) },
        {
          title: "How the plans fared in the backtest, beside a simple rule",
          fields: [
            field("Series", "series", "text", "series"),
            field("Error", "error_share", "share"),
            field("Over naive", "vs_naive"),
            field("Short", "short_share", "share"),
            field("Idle", "slack", "share"),
            field("Rule short", "rule_short_share", "share"),
            field("Rule idle", "rule_slack", "share"),
          ],
        },
      ),
    ),
  };
}

async function forecastCharts(context: Context, items: Dataset): Promise<Content> {
  const { data, room, quantile } = context;
  const points = Math.max(
    8,
    Math.min(items.rows.length > 20 ? 672 : 2016, Math.floor(room / 3 / items.rows.length)),
  );
  const values = await data.query("series/values", {
    of: items,
    digits: items.rows.length > 100 ? 4 : 5,
    variables: { points },
  });
  const expected = line("expected", "expected", INK.forecast);
  return [
    paragraphs([picked("note")]),
    timeChart(
      context,
      html`${picked("label")}: its latest values, and its forecast`,
      `Each step should stay under the amount to plan for ${Math.round(100 * quantile)} times in 100.${points < 336 ? ` With so many series, each has ${points} steps of history. For more, run tracecast report --series ID.` : ""}`,
      values,
      {
        axis: "{unit}",
        band: BAND,
        height: 280,
        lines: [line("actual", "actual", INK.actual), expected, line("plan for", "level", INK.warm)],
      },
    ),
    timeChart(
      context,
      html`${picked("label")}: each week's expected mean in the months ahead`,
      "",
      await data.query("series/months", { of: items, first: 2000, digits: 4 }),
      {
        axis: "{unit}",
        band: BAND,
        height: 160,
        lines: [expected],
      },
    ),
  ];
}

async function modelCharts(context: Context, items: Dataset): Promise<Content> {
  const read = (name: string): Promise<Dataset> =>
    context.data.query(`series/${name}`, { of: items, first: DIAGNOSED, digits: 5 });
  const [oneStep, horizons] = [await read("one_step"), await read("horizons")];
  const model = field("Model", "model", "text");
  const byModel = { field: "model", type: "nominal", title: null, sort: null } as const;
  return [
    pair(
      plot(context, "The mean week, by day and hour", "", await read("week"), {
        height: 190,
        fields: [field("Day", "day", "text"), field("Hour", "hour", "text"), field("Mean ({unit})", "mean")],
        layer: [
          {
            mark: "rect",
            encoding: {
              x: {
                field: "hour",
                type: "ordinal",
                title: `Hour of day (${context.time_zone})`,
                axis: { labelAngle: 0, values: [0, 3, 6, 9, 12, 15, 18, 21] },
              },
              y: { field: "day", type: "ordinal", title: null, sort: null },
              color: {
                field: "mean",
                type: "quantitative",
                scale: { type: "quantize", scheme: { name: "blues", count: 5 } },
                legend: { type: "symbol", symbolType: "square", title: "{unit}", format: ",.3~r" },
              },
            },
          },
        ],
      }),
      plot(
        context,
        "Each model's error, over the better naive forecast's",
        "Over all steps of the backtest. Under 1 beats it.",
        await read("standings"),
        {
          rowHeight: 22,
          fields: [model, field("Error over naive", "ratio")],
          layer: [
            {
              mark: "bar",
              encoding: {
                y: byModel,
                x: valueAxis("ratio", "Mean absolute error, over naive"),
                color: {
                  condition: { test: "datum.model === 'auto'", value: INK.forecast },
                  value: INK.pale,
                },
              },
            },
            { mark: { type: "rule", strokeDash: [5, 4], color: INK.actual }, encoding: { x: { datum: 1 } } },
          ],
        },
      ),
    ),
    timeChart(context, "Predicted against actual, one step ahead", "The end of the backtest.", oneStep, {
      axis: "{unit}",
      lines: modelLines(["actual", "auto", "igru_sd"]),
    }),
    context.has("comparison") &&
      timeChart(context, "igru_sd's error in each step", "", oneStep, {
        axis: "Share of the actual",
        lines: [{ ...line("error", "igru_sd_error", INK.warm, "points"), as: "share" }],
      }),
    pair(
      plot(
        context,
        "Error by how far ahead a model looks",
        "All errors over all actual values, known as WAPE.",
        horizons,
        {
          along: "step",
          fields: [field("Steps ahead", "step", "count"), model, field("Error", "error_share", "share")],
          layer: linesByModel(
            horizons.rows,
            countAxis("step", "Steps of one {step} ahead"),
            valueAxis("error_share", "Error", "~%"),
          ),
        },
      ),
      timeChart(
        context,
        "Earlier runs' errors",
        "Each run's forecast, against the values that have arrived since.",
        await read("nights"),
        {
          axis: "Error",
          lines: modelLines(["auto", "naive", "seasonal_naive"], "share").map((each) => ({
            ...each,
            mark: "points",
          })),
        },
      ),
    ),
    timeChart(
      context,
      "Requests by straggler class, and igru_sd's forecast of each",
      "Unlabelled tasks count with the others.",
      await read("classes"),
      {
        axis: "{unit}",
        lines: [
          line("others", "others", INK.forecast),
          line("stragglers", "stragglers", INK.warm),
          line("others ahead", "others_ahead", INK.forecast, "dashed"),
          line("stragglers ahead", "stragglers_ahead", INK.warm, "dashed"),
        ],
      },
    ),
    plot(
      context,
      "How igru_sd's two networks trained",
      "A curve that has levelled out has converged. Each is on its own part's scale.",
      await read("training"),
      {
        along: "epoch",
        fields: [field("Epoch", "epoch", "count"), field("Network", "class", "text"), field("Loss", "loss")],
        layer: [
          {
            mark: { type: "line", strokeWidth: 1.5 },
            encoding: {
              x: countAxis("epoch", "Epoch"),
              y: valueAxis("loss", "MSE of scaled values", ".3~g"),
              color: colours("class", { straggler: INK.warm, non_straggler: INK.forecast }),
            },
          },
        ],
      },
    ),
  ];
}
