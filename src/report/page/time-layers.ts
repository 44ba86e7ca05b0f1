// The Vega-Lite layers of a chart over time.

import type { Line, Row, TimeSpec } from "../packed.js";
import { ZONE } from "./data.js";

/** In seconds since 1970. */
export type Span = [from: number, until: number];

const OFFSET = new Intl.DateTimeFormat("en-US", { timeZone: ZONE, timeZoneName: "longOffset" });
const offsets = new Map<number, number>();

/** Vega knows only UTC and the reader's own zone, so it is given the pipeline's wall clock as if that were UTC. */
export function wallMs(seconds: number): number {
  const hour = Math.floor(seconds / 3600);
  if (!offsets.has(hour)) {
    const [, sign = "+", hours = 0, minutes = 0] =
      /([+-])(\d+):(\d+)/.exec(OFFSET.format(1000 * seconds)) ?? [];
    offsets.set(hour, Number(`${sign}1`) * (3600 * Number(hours) + 60 * Number(minutes)));
  }
  return 1000 * (seconds + offsets.get(hour)!);
}

export const having = (rows: Row[], column: string): Row[] =>
  rows.filter((row) => (row[column] ?? null) !== null);

/** From where the next value was due to where one came. */
export function gapsOf(rows: Row[], column: string): Span[] {
  const times = having(rows, column).map(({ time }) => Number(time));
  const steps = times.slice(1).map((time, index) => time - times[index]!);
  const usual = steps.toSorted((a, b) => a - b)[(steps.length - 1) >> 1]!;
  return steps.flatMap((step, index): Span[] =>
    step > 1.5 * usual ? [[times[index]! + usual, times[index + 1]!]] : [],
  );
}

const DAY = "%a %-d %b";
const formatsFor = (spanS: number): object => {
  const month = spanS < 90 * 86_400 ? DAY : "%b %Y";
  return {
    year: month,
    quarter: month,
    month,
    week: DAY,
    date: DAY,
    hours: "%H:%M",
    minutes: "%H:%M",
    seconds: "%H:%M:%S",
  };
};

/** `lines` are those that have a value. Dragging makes the selection `zoom`. */
export function timeLayers(
  { axis, band }: TimeSpec,
  lines: Line[],
  all: Row[],
  gaps: Span[],
  [from, until]: Span,
): object[] {
  const x = { field: "x", type: "temporal", title: null, scale: { type: "utc" } };
  // Only the first layer says what all share.
  const scaled = {
    ...x,
    scale: { type: "utc", domainRaw: { expr: `[${wallMs(from)}, ${wallMs(until)}]` } },
    axis: { format: formatsFor(until - from), tickCount: { expr: "ceil(width / 120)" }, grid: false },
  };
  const format = lines[0]!.as === "share" ? "~%" : ",.7~g";
  const y = { field: "y", type: "quantitative", title: axis, axis: { format, tickCount: 5 } };
  // With the neighbours just outside, so that a line reaches the edge.
  const inView = (rows: Row[]): Row[] =>
    rows.filter(
      (row, index) =>
        Number((rows[index + 1] ?? row).until ?? (rows[index + 1] ?? row).time) >= from &&
        Number((rows[index - 1] ?? row).time) <= until,
    );
  const layer = (values: object[], mark: object, encoding: object): object => ({
    data: { values },
    mark: { clip: true, ...mark },
    encoding,
  });

  function lineLayer({ column, colour: color, mark = "line" }: Line): object {
    const rows = mark === "rule" ? having(all, column) : inView(having(all, column));
    const values = rows.map((row) => ({
      y: row[column],
      x: wallMs(Number(row.time)),
      x2: wallMs(Number(row.until ?? row.time)),
    }));
    if (mark === "rule") return layer(values, { type: "rule", color, strokeDash: [5, 4] }, { y });
    if (mark === "span")
      return layer(values, { type: "rule", color, strokeWidth: 2 }, { x, x2: { field: "x2" }, y });
    if (mark === "bar")
      return layer(values, { type: "rect", color }, { x, x2: { field: "x2" }, y, y2: { datum: 0 } });
    if (mark === "points")
      return layer(values, { type: "circle", color, size: 30, opacity: 1, clip: false }, { x, y });
    const breaks =
      mark === "line" ? gapsOf(all, column).map(([start]) => ({ x: wallMs(start), y: null })) : [];
    const point = values.length < 40 && mark === "line" && { color, size: 20 };
    return layer(
      [...values, ...breaks],
      { type: "line", color, point, strokeWidth: 1.3, ...(mark === "dashed" && { strokeDash: [5, 4] }) },
      { x, y },
    );
  }

  const shaded = gaps.map(([start, end]) => ({ x: wallMs(start), x2: wallMs(end) }));
  const banded = band
    ? inView(having(all, "q10")).map((row) => ({ x: wallMs(Number(row.time)), y: row.q10, y2: row.q90 }))
    : [];
  const brush = {
    name: "zoom",
    select: {
      type: "interval",
      encodings: ["x"],
      translate: false,
      zoom: false,
      mark: { fill: "var(--blue)", stroke: null },
    },
  };
  return [
    {
      ...layer(
        shaded,
        { type: "rect", color: "var(--grey)", opacity: 0.2 },
        { x: scaled, x2: { field: "x2" } },
      ),
      params: [brush],
    },
    ...(banded.length > 0
      ? [layer(banded, { type: "area", color: "var(--blue)", opacity: 0.2 }, { x, y, y2: { field: "y2" } })]
      : []),
    ...lines.toReversed().map(lineLayer),
  ];
}
