// What `init` takes a table's columns for, by their names and first cells.

import type { Guesses, TableHead } from "../format.js";
import type { Layout } from "./layout.js";
import { type Mapping, plainName, positionOf } from "./match-columns.js";
import { isCalendar } from "./select-fields.js";

export const TIME_ZONE: Guesses = { time_zone: ["UTC", "Of times without an offset, and where days begin."] };

const UNSET = /^(-|na|n\/a|nan|nat|null|none|unknown|undefined|<none>|\\n)$/i;
const DATE =
  /^(\d{4}[-/.]\d\d?([-/.]\d|$)|\d\d?[-/.]\d\d?[-/.]\d{2,4}\b|\d\d-\d\d \d\d:)|^\d{10}(\d{3}){0,3}(\.\d+)?$|^(19|20)\d\d[01]\d[0-3]\d(\d{4,6})?$/;
const AMOUNT = /^[-+]?[\d.,]+(e[-+]?\d+)? ?(%|[a-z]{1,3})?$|^[\d:-]+:\d\d$/i;

const cellsOf = ({ cells }: TableHead, name: string): string[] =>
  (cells.get(name) ?? []).filter((cell) => !UNSET.test(cell));
const mostly = (cells: string[], pattern: RegExp): boolean =>
  cells.filter((cell) => pattern.test(cell)).length > cells.length / 2;

export const holdsDates = (table: TableHead, name: string): boolean => mostly(cellsOf(table, name), DATE);
export const holdsAmounts = (table: TableHead, name: string): boolean => mostly(cellsOf(table, name), AMOUNT);
export const holdsText = (table: TableHead, name: string): boolean =>
  cellsOf(table, name).length > 0 && !holdsDates(table, name) && !holdsAmounts(table, name);
export const numbersIn = (table: TableHead, name: string): number[] =>
  cellsOf(table, name)
    .map((cell) => Number.parseFloat(cell.replace(",", ".")))
    .filter(Number.isFinite);
export const hasPercentSigns = (table: TableHead, name: string): boolean =>
  mostly(cellsOf(table, name), /%$/);
const distinctIn = (table: TableHead, name: string): number => new Set(table.cells.get(name)).size;

/** The column of dates that varies most, or else one of numbers that is named for time or counts the rows. */
export function timeColumn(table: TableHead): string | undefined {
  const { names, mapping } = table;
  const isNamed = (name: string): boolean => /time|date|clock|^(ts|ds|t|step|seconds)$/.test(plainName(name));
  const dated = names.filter(
    (name) => holdsDates(table, name) && (isNamed(name) || name === names[0] || !holdsAmounts(table, name)),
  );
  const counts = (name: string): boolean =>
    numbersIn(table, name).every((number, row, all) => number === all[0]! + row && all[0]! <= 1);
  return (
    mapping.ts ??
    mapping.ds ??
    dated.sort((a, b) => distinctIn(table, b) - distinctIn(table, a))[0] ??
    names.find((name, place) => holdsAmounts(table, name) && (isNamed(name) || (place === 0 && counts(name))))
  );
}

/** The columns of values beside a time. */
export const valueColumns = (table: TableHead, time: string): string[] =>
  table.names.filter(
    (name) =>
      name !== time &&
      !isCalendar(name) &&
      !holdsText(table, name) &&
      !(holdsDates(table, name) && !holdsAmounts(table, name)),
  );

/** The usual seconds from one row's time to the next, or 0 if the rows are only counted. */
export function stepOf(table: TableHead, time: string): number {
  if (!holdsDates(table, time)) return 0;
  const seconds = cellsOf(table, time).map((cell) =>
    /^\d{10}/.test(cell)
      ? Number(cell.slice(0, 10))
      : Date.parse(
          cell.replace(/^(\d{4})(\d\d)(\d\d)$/, "$1-$2-$3").replace(/^(\d\d?)\.(\d\d?)\./, "$2/$1/"),
        ) / 1000,
  );
  const steps = seconds.map((at, row) => Math.abs(at - seconds[row - 1]!)).filter((step) => step > 0);
  return steps.sort((a, b) => a - b)[steps.length >> 1] ?? 0;
}

/** For each column of a layout, patterns for its name from the likeliest on. An earlier column takes its name first. */
export type Words = Record<string, RegExp[]>;

/** The names that the user gave, then those that a run would take by itself, then those that the words suggest. */
export function guessColumns(
  { columns }: Layout,
  words: Words,
  table: TableHead,
  fits: (column: string, name: string) => boolean,
): Mapping {
  const { names, mapping } = table;
  const found = new Map(
    columns.map((column) => [column.name, mapping[column.name] ?? names[positionOf(column, names, mapping)]]),
  );
  for (const [column, patterns] of Object.entries(words)) {
    const free = names.filter((name) => ![...found.values()].includes(name) && fits(column, name));
    const spelled = (name: string): string =>
      plainName(name.replace("%", " percent ").replace(/([a-z])([A-Z])/g, "$1_$2"));
    found.set(
      column,
      found.get(column) ??
        patterns.flatMap((pattern) => free.filter((name) => pattern.test(spelled(name))))[0],
    );
  }
  return Object.fromEntries([...found].flatMap(([column, name]) => (name ? [[column, name]] : [])));
}
