// Each series' forecast and backtest.

import {
  chart,
  colours,
  countAxis,
  INK,
  linesOverTime,
  type Mark,
  modelLines,
  nightChart,
  timeAxis,
  valueAxis,
} from "./chart.js";
import type { Context } from "./context.js";
import { type Content, choice, figure, html, pair, section } from "./html.js";
import type { NamedSeries } from "./series-names.js";
import { type Epoch, trainingFigure } from "./training-figure.js";

// The rows of the queries in sql/report/, as far as the code here looks into them.
interface Row {
  unique_id: string;
}
interface ModelRow extends Row {
  model: string;
}
interface Standing extends ModelRow {
  vs_naive: number | null;
  vs_seasonal_naive: number | null;
}
interface Hour extends Row {
  day: string;
}
interface OneStep extends Row {
  actual: number | null;
  igru_sd: number | null;
}

const DAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];

export async function seriesSection(
  context: Context,
  shown: NamedSeries[],
  isPaper: boolean,
): Promise<Content> {
  const { read, time_zone: zone } = context;
  const outlook = await read<Row>("outlook", "shown", "capacity");
  const classes = await read<Row>("classes", "shown");
  const epochs = await read<Epoch>("training", "shown", "training_epochs");
  const week = await read<Hour>("week", "shown");
  const standings = await read<Standing>("leaderboard", "shown", "leaderboard");
  const oneStep = await read<OneStep>("one_step", "shown", "backtests");
  const horizons = await read<ModelRow>("horizons", "shown", "scores");
  const nights = await read<ModelRow>("nights", "shown", "history_scores");

  const options = shown.map((series): [string, Content] => {
    const of = <Kind extends Row>(rows: Kind[]): Kind[] =>
      rows.filter(({ unique_id }) => unique_id === series.unique_id);
    return [
      series.title,
      [
        figure(
          "History and forecast",
          "The forecast is auto's, which aims at each bucket's median.",
          outlookChart(of(outlook), series, zone),
        ),
        figure(
          "By straggler class",
          "Left of the dashed line is history, where unlabelled tasks count with the others. Right of it are the forecasts of igru_sd's two networks.",
          classChart(of(classes), series, zone),
        ),
        trainingFigure(of(epochs)),
        pair(
          figure("The mean week", "", weekChart(of(week), series, zone)),
          figure(
            "Models against the naive forecasts",
            "Over all steps of the backtest. Shorter is better.",
            standingChart(of(standings)),
          ),
        ),
        figure(
          "Predicted against actual",
          "The end of the backtest, one step ahead.",
          linesOverTime(of(oneStep), ["actual", "auto", "igru_sd"], zone, series.axis),
        ),
        isPaper && figure("igru_sd's error in each bucket", "", errorChart(of(oneStep), zone)),
        pair(
          figure("Error by horizon", "", horizonChart(of(horizons), series)),
          figure(
            "Earlier runs",
            "Each run's forecast, against the actuals that have arrived since.",
            nightChart(of(nights), zone, valueAxis("wape", "Error (WAPE, %)")) ||
              html`<p class="aside">No earlier run's forecast has an actual yet.</p>`,
          ),
        ),
      ],
    ];
  });
  return section("Forecast and backtest", choice("Series", options));
}

function outlookChart(rows: Row[], { axis, measure }: NamedSeries, zone: string): Content {
  const level: Record<string, string> =
    measure !== "requested" && measure !== "queued" ? { provision: INK.warm } : {};
  const legend = colours("part", {
    actual: INK.actual,
    forecast: INK.forecast,
    ...level,
    "q10 to q90": "#b6e3ff",
    "q90 to q95": "#ddf4ff",
  });
  const band = (low: string, high: string): Mark => ({
    transform: [{ filter: { field: low, valid: true } }, { calculate: `'${low} to ${high}'`, as: "part" }],
    mark: "area",
    encoding: { x: timeAxis(zone), y: valueAxis(low, axis), y2: { field: high }, color: legend },
  });
  const lines: Mark = {
    transform: [{ fold: ["actual", "forecast", ...Object.keys(level)], as: ["part", "value"] }],
    mark: { type: "line", strokeWidth: 1.3, point: rows.length < 50 },
    encoding: { x: timeAxis(zone), y: valueAxis("value", axis), color: legend },
  };
  return chart(rows, [band("q10", "q90"), band("q90", "q95"), lines], 300);
}

function classChart(rows: Row[], { axis }: NamedSeries, zone: string): Content {
  return chart(rows, [
    {
      transform: [{ fold: ["stragglers", "others"], as: ["class", "value"] }],
      mark: "area",
      encoding: {
        x: timeAxis(zone),
        y: valueAxis("value", axis),
        order: { field: "class", sort: "descending" },
        color: colours("class", { stragglers: INK.warm, others: "#9ecbff" }),
      },
    },
    {
      transform: [
        { filter: "datum.is_forecast" },
        { window: [{ op: "row_number", as: "place" }] },
        { filter: "datum.place === 1" },
      ],
      mark: { type: "rule", strokeDash: [5, 4], color: INK.actual },
      encoding: { x: timeAxis(zone) },
    },
  ]);
}

function weekChart(rows: Hour[], { axis }: NamedSeries, zone: string): Content {
  const days = DAYS.filter((day) => rows.some((row) => row.day === day));
  return chart(
    rows,
    [
      {
        mark: { type: "rect", tooltip: true },
        encoding: {
          x: {
            field: "hour",
            type: "ordinal",
            title: `Hour of day (${zone})`,
            scale: { domain: [...Array(24).keys()] },
            axis: { labelAngle: 0, values: [0, 3, 6, 9, 12, 15, 18, 21] },
          },
          y: { field: "day", type: "ordinal", title: "Day", scale: { domain: days } },
          color: {
            field: "mean",
            type: "quantitative",
            scale: { scheme: "blues" },
            legend: { title: axis, titleLimit: 300, format: ",.3~r" },
          },
        },
      },
    ],
    27 * days.length,
  );
}

function standingChart(standings: Standing[]): Content {
  // The harder of the two naive forecasts to beat.
  const yardstick =
    (standings.find(({ model }) => model === "naive")?.vs_seasonal_naive ?? 0) > 1
      ? "seasonal_naive"
      : "naive";
  const rows = standings
    .map(({ model, ...ratios }) => ({ model, ratio: ratios[`vs_${yardstick}`] }))
    .filter(({ ratio }) => ratio !== null);
  const encoding = {
    y: { field: "model", type: "nominal", title: null, sort: null },
    x: valueAxis("ratio", `Mean absolute error, over ${yardstick}'s`),
  } satisfies Mark["encoding"];
  return chart(
    rows,
    [
      {
        mark: "bar",
        encoding: {
          ...encoding,
          color: { condition: { test: "datum.model === 'auto'", value: "#80ccff" }, value: "#d0d7de" },
        },
      },
      { mark: { type: "rule", strokeDash: [5, 4], color: INK.actual }, encoding: { x: { datum: 1 } } },
      {
        mark: { type: "text", align: "left", dx: 6, color: INK.actual },
        encoding: { y: encoding.y, x: { value: 0 }, text: { field: "ratio", format: ".3f" } },
      },
    ],
    28 * rows.length,
  );
}

function errorChart(oneStep: OneStep[], zone: string): Content {
  const rows = oneStep.filter(({ actual, igru_sd }) => actual && igru_sd !== null);
  return chart(rows, [
    {
      transform: [{ calculate: "100 * abs(datum.igru_sd / datum.actual - 1)", as: "error" }],
      mark: { type: "bar", color: INK.warm, width: rows.length > 30 ? 2 : 12 },
      encoding: { x: timeAxis(zone), y: valueAxis("error", "Absolute error (% of the actual)") },
    },
  ]);
}

function horizonChart(rows: ModelRow[], { bucket }: NamedSeries): Content {
  const ahead = `Ahead (${/^\d/.test(bucket) ? `steps of ${bucket}` : `${bucket}s`})`;
  return modelLines(rows, countAxis("step", ahead), valueAxis("wape", "Error (WAPE, %)"));
}
