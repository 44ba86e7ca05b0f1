import { readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { digestOf } from "../digest.js";
import { packagePath, readPackage } from "../package-root.js";
import type { Json, Unit } from "./stage.js";

/** All that a unit's output depends on, apart from its source file. It is readable, so it can say what changed. */
export interface Stamp {
  sql: Record<string, string>;
  code: string;
  settings: Record<string, Json>;
  inputs: Record<string, string>;
}

export type Stamper = (unit: Pick<Unit, "task" | "queries" | "settings">, inputs: Stamp["inputs"]) => Stamp;

/** Makes stamps, reading each SQL and code file once. */
export function createStamper(): Stamper {
  const sqlDigest = remember((path) => digestOf(readFileSync(packagePath("sql", path))));
  const taskDigest = remember(codeDigest);
  return (unit, inputs) => ({
    sql: Object.fromEntries(Object.values(unit.queries).map((path) => [path, sqlDigest(path)])),
    code: taskDigest(unit.task),
    settings: unit.settings,
    inputs,
  });
}

function remember(compute: (key: string) => string): (key: string) => string {
  const known = new Map<string, string>();
  return (key) => known.get(key) ?? known.set(key, compute(key)).get(key)!;
}

const RELATIVE_IMPORT = /(?:from |import\()"(\.{1,2}\/[^"]+\.js)"/g;
const LIBRARY_IMPORT = /(?:from |import\(|require\()"((?:@[\w-]+\/)?[\w-]+)["/]/g;
/** A file that a module loads without importing it, such as a kernel. */
const ASSET = /packagePath\(("dist"(?:, "[\w.-]+")+)\)/g;

/** Covers the task's module, all that it imports, the files that those load, and their libraries' versions. */
function codeDigest(task: string): string {
  const files = new Set([packagePath("dist", task)]);
  const { dependencies } = readPackage();
  const digests: string[] = [];
  for (const file of files) {
    const content = readFileSync(file);
    digests.push(relative(packagePath(), file), digestOf(content));
    if (!file.endsWith(".js")) continue;
    const code = content.toString();
    for (const [, path] of code.matchAll(RELATIVE_IMPORT)) files.add(join(dirname(file), path!));
    for (const [, name] of code.matchAll(LIBRARY_IMPORT)) digests.push(`${name} ${dependencies[name!]}`);
    for (const [, names] of code.matchAll(ASSET))
      files.add(packagePath(...(JSON.parse(`[${names}]`) as string[])));
  }
  return digestOf(digests.join());
}

/** How `now` differs from `before`, in words. */
export function changesBetween(before: Stamp, now: Stamp): string[] {
  return [
    ...changedKeys(before.sql, now.sql).map((path) => `SQL changed (sql/${path})`),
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
