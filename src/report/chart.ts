// The parts that the report's Vega-Lite charts share.

import type { TopLevelSpec } from "vega-lite";
import { type Content, Html, html } from "./html.js";

type Layer = Extract<TopLevelSpec, { layer: unknown }>["layer"][number];
type Encoding = NonNullable<Extract<Layer, { mark: unknown }>["encoding"]>;
export type Mark = Extract<Layer, { mark: unknown }>;

export const INK = {
  actual: "#24292f",
  forecast: "#0969da",
  band: "#54aeff",
  warm: "#d4620a",
  quiet: "#8c959f",
};

/** A model has one colour throughout. */
const COLOURS: Record<string, string> = {
  actual: INK.actual,
  auto: INK.forecast,
  igru_sd: INK.warm,
  lpaw: INK.warm,
  tsa: INK.warm,
  naive: "#afb8c1",
  seasonal_naive: "#6e7781",
  gru: "#1a7f37",
  lstm: "#8250df",
  rnn: "#bf3989",
  ann: "#9a6700",
  esn: "#1b7c83",
  ar: "#a40e26",
  linear: "#7dc95e",
};

/** The page draws it. Rows go in as data and never as code, so their text stays text. */
export function chart(rows: object[], layer: Mark[], height = 240): Content {
  if (rows.length === 0) return false;
  const spec = { height, layer };
  const used = JSON.stringify(spec);
  const columns = Object.keys(rows[0]!).filter((name) => new RegExp(`\\b${name}\\b`).test(used));
  const cells = (rows as Record<string, unknown>[]).map((row) => columns.map((name) => row[name]));
  const json = JSON.stringify({ spec, columns, rows: cells }, (_, value: unknown) =>
    typeof value === "number" && !Number.isInteger(value) ? Number(value.toPrecision(5)) : value,
  );
  return html`<div class="chart"></div><script type="application/json">${new Html(json.replaceAll("<", "\\u003c"))}</script>`;
}

/** For the field `time`, which holds the zone's wall clock as if it were UTC. */
export function timeAxis(zone: string, title = "Time"): NonNullable<Encoding["x"]> {
  const day = "%a %-d %b";
  const format = {
    year: "%Y",
    quarter: "%b %Y",
    month: "%-d %b",
    week: day,
    date: day,
    hours: "%H:%M",
    minutes: "%H:%M",
    seconds: "%H:%M:%S",
  };
  return {
    field: "time",
    type: "temporal",
    scale: { type: "utc" },
    title: `${title} (${zone})`,
    axis: { format, tickCount: { expr: "ceil(width / 110)" } },
  };
}

export function valueAxis(field: string, title: string, format = ".7~g"): NonNullable<Encoding["y"]> {
  return { field, type: "quantitative", title, axis: { format: `,${format}`, tickCount: 5 } };
}

/** For a count, such as epochs or steps ahead. */
export function countAxis(field: string, title: string): NonNullable<Encoding["x"]> {
  return {
    field,
    type: "quantitative",
    title,
    scale: { zero: false, nice: false },
    axis: { tickMinStep: 1 },
  };
}

export function colours(field: string, named: Record<string, string>): NonNullable<Encoding["color"]> {
  return { field, type: "nominal", scale: { domain: Object.keys(named), range: Object.values(named) } };
}

function modelColours(models: string[]): NonNullable<Encoding["color"]> {
  const known = Object.keys(COLOURS).filter((model) => models.includes(model));
  return colours("model", Object.fromEntries(known.map((model) => [model, COLOURS[model]!])));
}

/** A line for each model. */
export function modelLines(
  rows: { model: string }[],
  x: Encoding["x"],
  y: Encoding["y"],
  point = false,
): Content {
  const color = modelColours(rows.map(({ model }) => model));
  return chart(rows, [
    { mark: { type: "line", point, strokeWidth: 1.5, tooltip: point }, encoding: { x, y, color } },
  ]);
}

/** A line for each of these columns that has a value. */
export function linesOverTime(rows: object[], columns: string[], zone: string, title: string): Content {
  const present = columns.filter((name) =>
    rows.some((row) => (row as Record<string, unknown>)[name] !== null),
  );
  return chart(present.length > 0 ? rows : [], [
    {
      transform: [{ fold: present, as: ["model", "value"] }],
      mark: { type: "line", strokeWidth: 1.5, point: rows.length < 30 },
      encoding: { x: timeAxis(zone), y: valueAxis("value", title), color: modelColours(present) },
    },
  ]);
}

/** A line for each model's error, with a point for each earlier run. */
export function nightChart(rows: { model: string }[], zone: string, y: NonNullable<Encoding["y"]>): Content {
  return modelLines(rows, timeAxis(zone, "End of the run's input"), y, true);
}

/** A dashed rule at the value that a field has in every row. */
export function threshold(channel: "x" | "y", field: string): Mark {
  return {
    transform: [{ aggregate: [{ op: "max", field, as: field }] }],
    mark: { type: "rule", strokeDash: [5, 4], color: INK.actual },
    encoding: { [channel]: { field, type: "quantitative" } },
  };
}
