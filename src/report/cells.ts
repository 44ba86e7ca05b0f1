// How a value reads in a table or a readout. The page's script and the first rows that are written into the page share it.

import { formatDuration, percent, rounded, whole } from "../figures.js";
import { type Content, html } from "./html.js";
import type { Field, Row, TableSpec, Value } from "./packed.js";

/** Rows that a table shows at first. */
export const FIRST_ROWS = 10;

/** Such text may break anywhere, and has a line of its own on a phone. */
const LONG_TEXT = /\S{14}|.{24}/s;

const clocks = new Map<string, Intl.DateTimeFormat>();

/** Such as "Fri 29 Aug 1997, 09:00". */
export function timeText(seconds: number, zone: string): string {
  if (!clocks.has(zone))
    clocks.set(
      zone,
      new Intl.DateTimeFormat("en-US", {
        timeZone: zone,
        weekday: "short",
        day: "numeric",
        month: "short",
        year: "numeric",
        hour: "2-digit",
        minute: "2-digit",
        hourCycle: "h23",
      }),
    );
  const parts = clocks.get(zone)!.formatToParts(1000 * seconds);
  const { weekday, day, month, year, hour, minute } = Object.fromEntries(
    parts.map(({ type, value }) => [type, value]),
  );
  return `${weekday} ${day} ${month} ${year}, ${hour}:${minute}`;
}

export const dayText = (seconds: number, zone = "UTC"): string => timeText(seconds, zone).split(",")[0]!;

/** Such as "36 hours". */
export function lengthText(seconds: number): string {
  const [unit, size] =
    seconds > 72 * 3600 ? ["day", 86_400] : seconds >= 3600 ? ["hour", 3600] : ["minute", 60];
  return new Intl.NumberFormat("en-US", {
    style: "unit",
    unit,
    unitDisplay: "long",
    maximumFractionDigits: 1,
  }).format(seconds / size);
}

export function textOf(value: Value | undefined, { as = "number" }: Field, zone: string): string {
  if (value === null || value === undefined) return "-";
  if (typeof value !== "number") return String(value);
  if (as === "time") return timeText(value, zone);
  if (as === "day") return dayText(value);
  if (as === "duration") return formatDuration(1000 * value);
  return as === "share"
    ? percent(value)
    : as === "number"
      ? rounded(value)
      : as === "count"
        ? whole(value)
        : String(value);
}

export const isNumeric = ({ as = "number" }: Field): boolean =>
  ["number", "count", "share", "duration"].includes(as);

/** Nulls come last either way. */
export function sorted(rows: Row[], sort: TableSpec["sort"]): Row[] {
  if (!sort) return rows;
  const [column, direction] = sort;
  const { compare } = new Intl.Collator("en", { numeric: true });
  return rows.toSorted(({ [column]: a = null }, { [column]: b = null }) => {
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    return direction * (typeof a === "number" ? a - Number(b) : compare(String(a), String(b)));
  });
}

export const chosenRows = (rows: Row[], { only }: TableSpec): Row[] =>
  only ? rows.filter((row) => only[1].includes(row[only[0]]!)) : rows;

export function pickLink(kind: string, key: string, text: Content = key): Content {
  return html`<a href="#${String(new URLSearchParams({ [kind]: key }))}" data-picks="${kind}">${text}</a>`;
}

export function bodyRows(rows: Row[], fields: Field[], zone: string): Content {
  const cell = (row: Row, field: Field): Content => {
    const text = textOf(row[field.column], field, zone);
    const content = field.picks && row[field.column] !== null ? pickLink(field.picks, text) : text;
    return html`<td class="${isNumeric(field) ? "number" : LONG_TEXT.test(text) ? "long" : ""}" data-heading="${field.heading}">${content}</td>`;
  };
  return rows.map((row) => html`<tr>${fields.map((field) => cell(row, field))}</tr>`);
}
