// The figures of the two papers that the other parts do not have.

import type { Context } from "../context.js";
import type { Dataset } from "../datasets.js";
import { peakScoreSentence } from "../fleet-words.js";
import { type Content, folded, html, pair, paragraphs } from "../html.js";
import { bars, colours, countAxis, INK, linesByModel, modelLines, valueAxis } from "../marks.js";
import type { Summary } from "../summary.js";
import { explorer, field, picked, plot, table, timeChart } from "../widgets.js";

const MSE = "MSE (the input's units, squared)";
const [MODEL, ERROR] = [field("Model", "model", "text"), field("MSE", "mse")];

const itemsOf = async ({ data }: Context, query: string): Promise<Dataset> =>
  data.items(await data.query(query), () => ({ label: null }));

/** IGRU-SD's comparison of models, beside the figures that its paper reports. */
export async function comparisonPart(context: Context): Promise<Content> {
  const items = await itemsOf(context, "series/comparisons");
  const y = { field: "name", type: "nominal", sort: null, title: null, axis: { labelLimit: 150 } } as const;
  const x = (column: string): ReturnType<typeof valueAxis> => valueAxis(column, "Error (MAPE, %)");
  const color = colours("part", { "measured here": INK.pale, "in the paper": INK.warm });
  const chart = plot(
    context,
    html`Each model's error on ${picked("label")}`,
    "The line spans one standard deviation over the seeds. The paper's figures are on Google's real trace.",
    await context.data.query("series/comparison", { of: items }),
    {
      rowHeight: 26,
      fields: [
        field("Model", "name", "text"),
        field("MAPE here (%)", "measured"),
        field("In the paper (%)", "reported"),
      ],
      layer: [
        {
          transform: [{ calculate: "'measured here'", as: "part" }],
          mark: "bar",
          encoding: { y, x: x("measured"), color },
        },
        { mark: { type: "rule", color: INK.actual }, encoding: { y, x: x("low"), x2: { field: "high" } } },
        {
          transform: [
            { filter: { field: "reported", valid: true } },
            { calculate: "'in the paper'", as: "part" },
          ],
          mark: { type: "point", shape: "diamond", filled: true, size: 70, opacity: 1 },
          encoding: { y, x: x("reported"), color },
        },
      ],
    },
  );
  return folded("comparison", "IGRU-SD's comparison", explorer(context, items, "Series", chart));
}

/** How the machines' models did, as in L-PAW's paper. */
export async function fleetModelPart(context: Context, { peak_scores }: Summary): Promise<Content> {
  const [metrics, horizons, examples] = [
    await itemsOf(context, "fleet-models/metrics"),
    await itemsOf(context, "fleet-models/horizons"),
    await itemsOf(context, "fleet-models/examples"),
  ];
  const read = (name: string, of = metrics): Promise<Dataset> =>
    context.data.query(`fleet-models/${name}`, { of, digits: 4 });
  const [scores, spread] = [await read("scores"), await read("spread", horizons)];
  const ahead = field("Ahead", "horizon_s", "duration");
  return folded(
    "fleet-models",
    "The machines' models",
    paragraphs(peak_scores.map(peakScoreSentence)),
    explorer(
      context,
      metrics,
      "Metric",
      table(
        context,
        "On the last quarter of the input. Under 1 beats repeating each machine's last value.",
        scores,
        {
          title: "How far to trust each model",
          of: "metric",
          fields: [
            ahead,
            MODEL,
            ERROR,
            field("Over naive", "vs_naive"),
            field("Under its upper bound", "upper_coverage", "share"),
          ],
        },
      ),
      pair(
        plot(context, "Error by how far ahead a model looks, over all machines", "", scores, {
          fields: [ahead, MODEL, ERROR],
          layer: linesByModel(
            scores.rows,
            {
              field: "horizon_s",
              type: "ordinal",
              title: "Seconds ahead",
              axis: { labelAngle: 0, format: "," },
            },
            valueAxis("mse", MSE),
            true,
          ),
        }),
        plot(
          context,
          "The auto-encoder's cost while it trained",
          "For each number of active units.",
          await read("costs"),
          {
            along: "epoch",
            fields: [
              field("Epoch", "epoch", "count"),
              field("Active units", "k", "count"),
              field("Cost", "cost"),
            ],
            layer: [
              {
                mark: { type: "line", strokeWidth: 1.5 },
                encoding: {
                  x: countAxis("epoch", "Epoch"),
                  y: valueAxis("cost", "Cost (scaled units)"),
                  color: { field: "k", type: "nominal" },
                },
              },
            ],
          },
        ),
        plot(context, "The auto-encoder's error by its size", "On the test span.", await read("sweep"), {
          fields: [field("Active units", "k", "count"), ERROR],
          layer: bars("k", "Active units", "mse", MSE),
        }),
        plot(context, "Training time of each model", "", await read("epochs"), {
          fields: [MODEL, field("An epoch", "epoch_s", "duration")],
          layer: bars("model", "Model", "epoch_s", "Seconds per epoch"),
        }),
        timeChart(
          context,
          "Earlier runs' errors on machines",
          "Each run's forecasts, against the values that have arrived since.",
          await read("nights"),
          {
            axis: MSE,
            lines: modelLines(["auto", "naive"]).map((each) => ({ ...each, mark: "points" })),
          },
        ),
      ),
    ),
    explorer(
      context,
      horizons,
      "Forecast",
      plot(
        context,
        "How the error is spread over machines",
        "Further left is better. Machines without any error are left of the axis.",
        spread,
        {
          fields: [MODEL, ERROR, field("Machines with at most that", "share", "share")],
          layer: linesByModel(
            spread.rows,
            {
              field: "mse",
              type: "quantitative",
              title: MSE,
              scale: { type: "log", nice: false },
              axis: { format: ".0e", tickCount: 5 },
            },
            valueAxis("share", "Share of machines", "~%"),
            true,
          ),
        },
      ),
    ),
    explorer(
      context,
      examples,
      "Example",
      timeChart(
        context,
        html`Predicted against actual on ${picked("label")}`,
        "The end of the test span, on machines that vary.",
        await read("traces", examples),
        {
          axis: "the input's units",
          lines: modelLines(["actual", "auto", "lpaw", "tsa"]),
        },
      ),
    ),
  );
}
