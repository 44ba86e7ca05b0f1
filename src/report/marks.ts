// The parts that the report's Vega-Lite charts share.

import type { Line, Mark } from "./packed.js";

type Encoding = NonNullable<Mark["encoding"]>;

/** The style sheet has a value of each for light and for dark. */
export const INK = {
  actual: "var(--ink)",
  forecast: "var(--blue)",
  pale: "var(--pale)",
  warm: "var(--orange)",
  limit: "var(--red)",
  quiet: "var(--grey)",
  green: "var(--green)",
  purple: "var(--purple)",
};

/** A model has one colour throughout. */
const COLOURS: Record<string, string> = {
  actual: INK.actual,
  auto: INK.forecast,
  igru_sd: INK.warm,
  lpaw: INK.warm,
  tsa: INK.warm,
  naive: INK.quiet,
  seasonal_naive: INK.purple,
  mean: INK.pale,
  ridge: INK.green,
  gru: "#2da44e",
  lstm: "#a475f9",
  rnn: "#e85aad",
  ann: "#bf8700",
  esn: "#3192aa",
  ar: INK.limit,
  linear: "#7dc95e",
};

export const line = (heading: string, column: string, colour: string, mark?: Line["mark"]): Line => ({
  heading,
  column,
  colour,
  mark,
});

/** For columns that are named after models. */
export const modelLines = (models: string[], as?: Line["as"]): Line[] =>
  models.map((model) => ({ ...line(model, model, COLOURS[model]!), as }));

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

/** A line for each model in these rows. */
export function linesByModel(
  rows: Record<string, unknown>[],
  x: Encoding["x"],
  y: Encoding["y"],
  point = false,
): Mark[] {
  const present = Object.entries(COLOURS).filter(([model]) => rows.some((row) => row.model === model));
  return [
    {
      mark: { type: "line", point, strokeWidth: 1.5 },
      encoding: { x, y, color: colours("model", Object.fromEntries(present)) },
    },
  ];
}

export function bars(category: string, categoryTitle: string, value: string, title: string): Mark[] {
  const x = {
    field: category,
    type: "ordinal",
    sort: null,
    title: categoryTitle,
    axis: { labelAngle: 0 },
  } as const;
  return [{ mark: { type: "bar", color: INK.pale }, encoding: { x, y: valueAxis(value, title) } }];
}

/** A dashed rule, with its name, at the value that a field has in every row. */
export function threshold(channel: "x" | "y", field: string, name: string): Mark[] {
  const transform: Mark["transform"] = [
    { aggregate: [{ op: "max", field, as: field }] },
    { filter: { field, valid: true } },
  ];
  const at = { [channel]: { field, type: "quantitative" } };
  return [
    { transform, mark: { type: "rule", strokeDash: [5, 4], color: INK.actual }, encoding: at },
    {
      transform: [
        ...transform,
        {
          calculate: `'${name}: ' + format(datum.${field}, datum.${field} < 100 ? '.3~r' : ',.0f')`,
          as: "text",
        },
      ],
      mark: { type: "text", align: "left", dx: 4, dy: channel === "y" ? -7 : 7, color: INK.actual },
      encoding: { x: { value: 0 }, y: { value: 0 }, ...at, text: { field: "text" } },
    },
  ];
}
