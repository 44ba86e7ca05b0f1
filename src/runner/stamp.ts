import { isDeepStrictEqual } from "node:util";
import { digestOf } from "../digest.js";
import { placeOf, sqlText } from "../tables/query.js";
import { createCodeDigester } from "./code-digest.js";
import type { Json, Stamp, Unit } from "./unit.js";

export type Stamper = (unit: Pick<Unit, "task" | "queries" | "settings">, inputs: Stamp["inputs"]) => Stamp;

/** Makes stamps, reading each SQL and code file once. */
export function createStamper(): Stamper {
  const sqlDigest = remember((path) => digestOf(sqlText(path)));
  const taskDigest = remember(createCodeDigester());
  return (unit, inputs) => ({
    sql: Object.fromEntries(
      unit.queries.map(({ file, text }) => [file, text ? digestOf(text) : sqlDigest(file)]),
    ),
    code: taskDigest(unit.task),
    settings: unit.settings,
    inputs,
  });
}

function remember(compute: (key: string) => string): (key: string) => string {
  const known = new Map<string, string>();
  return (key) => known.get(key) ?? known.set(key, compute(key)).get(key)!;
}

/** How `now` differs from `before`, in words. */
export function changesBetween(before: Stamp, now: Stamp): string[] {
  return [
    ...changedKeys(before.sql, now.sql).map((path) => `SQL changed (${placeOf(path)})`),
    ...(before.code === now.code ? [] : ["code changed"]),
    ...settingChanges(before.settings, now.settings, ""),
    ...changedKeys(before.inputs, now.inputs).map((name) => `input changed (${name})`),
  ];
}

function settingChanges(before: Stamp["settings"], now: Stamp["settings"], prefix: string): string[] {
  return changedKeys(before, now).flatMap((key) => {
    const [old, value] = [before[key], now[key]];
    if (isSection(old) && isSection(value)) return settingChanges(old, value, `${prefix}${key}.`);
    return `setting changed (${prefix}${key}: ${JSON.stringify(old) ?? "unset"} to ${JSON.stringify(value) ?? "unset"})`;
  });
}

function isSection(value: Json | undefined): value is Stamp["settings"] {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function changedKeys(before: Record<string, Json>, now: Record<string, Json>): string[] {
  return Object.keys({ ...before, ...now }).filter((key) => !isDeepStrictEqual(before[key], now[key]));
}
