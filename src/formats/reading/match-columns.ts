// Finds a layout's columns among the names in a user's file.

import { TracecastError } from "../../errors.js";
import type { Column, Layout } from "./layout.js";

/** The setting `source.columns`: the file's name for a column of the layout. */
export type Mapping = Record<string, string>;

/** Sets aside letter case and punctuation, so that "Unique ID" is `unique_id`. */
export function plainName(text: string): string {
  return (text.toLowerCase().match(/[\p{L}\d]+/gu) ?? []).join("_");
}

function namesFor({ name, aliases = [] }: Column, mapping: Mapping): string[] {
  return mapping[name] === undefined ? [name, ...aliases] : [mapping[name]];
}

/** Where the column stands among a file's names, or -1. A name that the mapping gives to another is taken. */
export function positionOf(column: Column, names: string[], mapping: Mapping = {}): number {
  const mapped = mapping[column.name];
  if (mapped !== undefined && names.includes(mapped)) return names.indexOf(mapped);
  const taken = mapped === undefined ? Object.values(mapping).map(plainName) : [];
  const plain = names.map(plainName);
  const found = namesFor(column, mapping)
    .map(plainName)
    .find((name) => plain.includes(name) && !taken.includes(name));
  return found === undefined ? -1 : plain.indexOf(found);
}

export function missingFrom({ columns }: Layout, names: string[], mapping: Mapping = {}): Column[] {
  return columns.filter(
    (column) => (!column.isOptional || column.name in mapping) && positionOf(column, names, mapping) < 0,
  );
}

/** A header has the layout's first two required names as whole fields, which a title above it is unlikely to do. */
export function isHeaderOf({ columns, isWide }: Layout, line: string, mapping: Mapping = {}): boolean {
  const fields = line.split(/[,;|\t]/);
  const required = columns.filter(({ isOptional }) => !isOptional).slice(0, 2);
  return !isWide && required.every((column) => positionOf(column, fields, mapping) >= 0);
}

/** A name with one of these is about something else, whatever other word it has. */
const OTHER_FACTS =
  /type|limit|phase|restart|creator|(task|pod|instance|job)s?_count|num_(task|pod|instance|job)/;

/** For `init`: the names that a run would take by itself, then those that the words suggest. */
export function guessColumns({ columns }: Layout, words: Record<string, RegExp>, names: string[]): Mapping {
  const found = new Map(columns.map((column) => [column.name, names[positionOf(column, names)]]));
  for (const [column, pattern] of Object.entries(words)) {
    const free = names
      .filter((name) => ![...found.values()].includes(name) && !OTHER_FACTS.test(plainName(name)))
      .sort((a, b) => Number(/req/i.test(b)) - Number(/req/i.test(a)));
    found.set(column, found.get(column) || free.find((name) => pattern.test(plainName(name))));
  }
  return Object.fromEntries([...found].flatMap(([column, name]) => (name ? [[column, name]] : [])));
}

export function expectation({ columns }: Layout): string {
  return `Expected ${columns.map(({ name, isOptional }) => (isOptional ? `${name} (optional)` : name)).join(", ")}.`;
}

export function requireColumns(source: string, layout: Layout, names: string[], mapping: Mapping): void {
  const missing = missingFrom(layout, names, mapping).map(({ name }) => mapping[name] ?? name);
  if (missing.length === 0 || (layout.isWide && !mapping.ts)) return;
  // A row of data may hold a secret, and this message is mailed.
  const header = names.some((name) => /^\d/.test(name))
    ? "Its first row holds numbers, so it may have no header"
    : `Its header reads ${JSON.stringify(names.join(", ").slice(0, 200))}`;
  throw new TracecastError(
    "input",
    `${source} has no column ${missing.join(" or ")}. ${header}. ${expectation(layout)} source.columns gives them other names.${layout.advice ?? ""}`,
  );
}
