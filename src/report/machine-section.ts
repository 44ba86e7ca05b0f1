// Each metric's forecast, the comparison of L-PAW's paper, and the auto-encoder.

import { spanName } from "../figures.js";
import { groupsOf } from "../group-by.js";
import {
  chart,
  colours,
  countAxis,
  INK,
  linesOverTime,
  modelLines,
  nightChart,
  timeAxis,
  valueAxis,
} from "./chart.js";
import type { Context } from "./context.js";
import { type FleetPoint, METRIC_NAMES } from "./fleet-answer.js";
import { type Content, choice, figure, pair, section } from "./html.js";
import type { FleetScore, Summary } from "./summary.js";

interface Row {
  metric: string;
}
interface ModelRow extends Row {
  model: string;
}
interface Spread extends ModelRow {
  horizon_s: number;
}
interface Trace extends Row {
  machine: string;
  horizon_s: number;
  k: number | null;
}

const UNITS = "the input's units";
const MSE = "MSE (the input's units, squared)";

export async function machineSection(
  context: Context,
  outlook: FleetPoint[],
  { fleet: scores, sweep }: Summary,
): Promise<Content> {
  const { read, time_zone: zone } = context;
  const spread = await read<Spread>("error_spread", "machine_scores");
  const traces = await read<Trace>("machine_traces", "machine_examples");
  const costs = await read<Row>("tsa_costs", "tsa_costs");
  const nights = await read<ModelRow>("machine_nights", "machine_history_scores");

  const options = Object.entries(METRIC_NAMES).map(([metric, name]): [string, Content] => {
    const of = <Kind extends Row>(rows: Kind[]): Kind[] => rows.filter((row) => row.metric === metric);
    const lines = (rows: Trace[], columns: string[]): Content =>
      linesOverTime(rows, ["actual", ...columns], zone, `${name} (${UNITS})`);
    const forecasts = groupsOf(of(traces), "machine").flatMap(([machine, rows]) =>
      groupsOf(
        rows.filter(({ horizon_s }) => horizon_s > 0),
        "horizon_s",
      ).map(([horizon, same]): [string, Content] => [
        `${machine}, ${spanName(horizon)} ahead`,
        lines(same, ["auto", "lpaw"]),
      ]),
    );
    const rebuilt = of(traces).filter(({ horizon_s }) => horizon_s === 0);
    return [
      name,
      [
        figure(
          "The mean machine",
          "History, then auto's forecast and the level above it.",
          outlookChart(of(outlook), `${name} (${UNITS})`, zone),
        ),
        pair(
          figure("Error by horizon", "Pooled over machines, on the test span.", horizonChart(of(scores))),
          figure(
            "Error over machines",
            "Further left is better. Machines without any error are left of the axis.",
            choice(
              "Ahead",
              groupsOf(of(spread), "horizon_s").map(([horizon, rows]) => [
                spanName(horizon),
                spreadChart(rows),
              ]),
            ),
          ),
        ),
        figure(
          "Predicted against actual",
          "The end of the test span, on machines that vary.",
          choice("Machine", forecasts),
        ),
        pair(
          figure("The auto-encoder's cost", "", costChart(of(costs))),
          figure(
            "Its reconstruction",
            rebuilt[0] && `With ${rebuilt[0].k} active units.`,
            choice(
              "Machine",
              groupsOf(rebuilt, "machine").map(([machine, rows]) => [machine, lines(rows, ["tsa"])]),
            ),
          ),
          of(sweep).length > 1 &&
            figure(
              "Its error by size",
              "On the test span.",
              barChart(of(sweep), "k", "Active units", "mse", MSE),
            ),
          figure(
            "Training time",
            "",
            barChart(epochTimes(of(scores)), "model", "Model", "epoch_s", "Seconds per epoch"),
          ),
          figure(
            "Earlier runs",
            "Each run's forecasts, against the actuals that have arrived since.",
            nightChart(of(nights), zone, valueAxis("mse", MSE)),
          ),
        ),
      ],
    ];
  });
  return section("Each machine's forecast and backtest", choice("Metric", options));
}

/** Only where there are rivals to compare. */
function epochTimes(scores: FleetScore[]): FleetScore[] {
  const rows = scores.filter(
    ({ horizon_s, epoch_s }) => horizon_s === scores[0]!.horizon_s && epoch_s !== null,
  );
  return rows.some(({ model }) => !["auto", "lpaw"].includes(model)) ? rows : [];
}

function outlookChart(rows: FleetPoint[], title: string, zone: string): Content {
  const encoding = {
    x: timeAxis(zone),
    y: valueAxis("value", title),
    color: colours("part", { actual: INK.actual, forecast: INK.forecast, upper: INK.warm }),
  };
  return chart(rows, [
    {
      transform: [{ fold: ["actual"], as: ["part", "value"] }],
      mark: { type: "line", strokeWidth: 1 },
      encoding,
    },
    {
      transform: [{ fold: ["forecast", "upper"], as: ["part", "value"] }],
      mark: { type: "line", point: true, strokeWidth: 1.5 },
      encoding,
    },
  ]);
}

function horizonChart(scores: FleetScore[]): Content {
  const rows = scores.map((score) => ({ ...score, ahead: spanName(score.horizon_s) }));
  const x = { field: "ahead", type: "ordinal", sort: null, title: "Ahead", axis: { labelAngle: 0 } } as const;
  return modelLines(rows, x, valueAxis("mse", MSE), true);
}

function spreadChart(rows: Spread[]): Content {
  const labelExpr =
    "datum.label && (datum.value >= 0.001 && datum.value < 1e6 ? format(datum.value, ',.3~r') : format(datum.value, '.0e'))";
  const axis = { format: ".1~g", tickCount: 5, labelExpr };
  const x = {
    field: "mse",
    type: "quantitative",
    title: MSE,
    scale: { type: "log", nice: false },
    axis,
  } as const;
  return modelLines(rows, x, valueAxis("share", "Machines with at most that (share)", "~%"));
}

function costChart(rows: Row[]): Content {
  const color = { field: "units", type: "nominal", sort: null } as const;
  return chart(rows, [
    {
      transform: [{ calculate: "'k = ' + datum.k", as: "units" }],
      mark: { type: "line", strokeWidth: 1.5 },
      encoding: { x: countAxis("epoch", "Epoch"), y: valueAxis("cost", "Cost (scaled units)"), color },
    },
  ]);
}

function barChart(rows: object[], x: string, xTitle: string, y: string, yTitle: string): Content {
  return chart(rows, [
    {
      mark: { type: "bar", color: INK.band, tooltip: true },
      encoding: {
        x: { field: x, type: "ordinal", title: xTitle, axis: { labelAngle: 0 } },
        y: valueAxis(y, yTitle),
      },
    },
  ]);
}
