// What the page's script is given. Each element that it brings to life has one of these as JSON in a `data-` attribute.

import type { TopLevelSpec } from "vega-lite";

/** An instant or a date is seconds since 1970. */
export type Value = string | number | boolean | null;
export type Row = Record<string, Value>;

/** A query's rows, column by column, in runs that share a key. */
export interface Packed {
  names: string[];
  runs: [key: string, columns: Value[][]][];
  /** The kind of thing that a reader picks, and the column that holds it. */
  kind?: string;
  /** With `is_picked(column)` where it chooses by key. */
  sql: string;
}

/** A column, as a table or a chart's readout shows it. */
export interface Field {
  heading: string;
  column: string;
  as?: "text" | "number" | "count" | "share" | "duration" | "time" | "day";
  /** Its cells pick this kind of thing. */
  picks?: string;
}

export interface TableSpec {
  data: string;
  title: string;
  fields: Field[];
  /** Only rows in which this column has one of these values. */
  only?: [column: string, values: Value[]];
  /** Only the rows of what is picked of this kind. */
  of?: string;
  sort?: [column: string, direction: 1 | -1];
}

export type Mark = Extract<Extract<TopLevelSpec, { layer: unknown }>["layer"][number], { mark: unknown }>;

export interface Line extends Field {
  colour: string;
  /** A `span` or a `bar` lasts from `time` to `until`, and a `rule` has no time. */
  mark?: "line" | "dashed" | "points" | "span" | "bar" | "rule";
}

/** Values over the column `time`. Where the first line has none for a while, that is shown as a gap. */
export interface TimeSpec {
  data: string;
  lines: Line[];
  /** The title of the values' axis. `{unit}` is that column of the picked item. */
  axis: string;
  /** The legend's name for the band from the column `q10` to `q90`. */
  band?: string;
  height?: number;
}

export interface PlotSpec {
  data: string;
  layer: Mark[];
  fields: Field[];
  /** The column along a continuous x axis, by which the readout follows the pointer. */
  along?: string;
  /** Or the height of each row. */
  height?: number;
  rowHeight?: number;
}
