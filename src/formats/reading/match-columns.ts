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
  if (mapped === undefined && column.isMappedOnly) return -1;
  if (mapped !== undefined && names.includes(mapped)) return names.indexOf(mapped);
  const taken = mapped === undefined ? Object.values(mapping).map(plainName) : [];
  const plain = names.map(plainName);
  const found = namesFor(column, mapping)
    .map(plainName)
    .find((name) => plain.includes(name) && !taken.includes(name));
  return found === undefined ? -1 : plain.indexOf(found);
}

export function missingFrom(
  { columns, oneOf = [] }: Layout,
  names: string[],
  mapping: Mapping = {},
): Column[] {
  const absent = columns.filter((column) => positionOf(column, names, mapping) < 0);
  const lacksAll = oneOf.every((name) => absent.some((column) => column.name === name));
  return absent.filter(
    ({ name, isOptional }) => !isOptional || name in mapping || (lacksAll && name === oneOf[0]),
  );
}

/** A header has the layout's first two required names as whole fields, which a title above it is unlikely to do. */
export function isHeaderOf(layout: Layout, line: string, mapping: Mapping = {}): boolean {
  const first = missingFrom(layout, []).slice(0, 2);
  return (
    !layout.isWide &&
    !missingFrom(layout, line.split(/[,;|\t]/), mapping).some((column) => first.includes(column))
  );
}

export function expectation({ columns, oneOf }: Layout): string {
  const required = columns.filter(({ isOptional }) => !isOptional).map(({ name }) => name);
  return `Expected ${required.join(", ")}${oneOf ? `, and one of ${oneOf.join(", ")}` : ""}.`;
}

export function requireColumns(source: string, layout: Layout, names: string[], mapping: Mapping): void {
  const missing = missingFrom(layout, names, mapping).map(({ name }) => mapping[name] ?? name);
  if (missing.length === 0 || (layout.isWide && !mapping.ts)) return;
  // A row of data may hold a secret, and this message is mailed.
  const header = names.some((name) => /^\d/.test(name))
    ? "Its first row holds numbers, so it may have no header, which source.header would stand in for"
    : `Its header reads ${JSON.stringify(names.join(", ").slice(0, 200))}`;
  throw new TracecastError(
    "input",
    `${source} has no column ${missing.join(" or ")}. ${header}. ${expectation(layout)} source.columns gives them other names.${layout.advice ?? ""}`,
  );
}
