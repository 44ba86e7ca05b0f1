import { existsSync, readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { type Document, isMap, parse, parseDocument } from "yaml";
import { messageOf, TracecastError } from "../errors.js";
import { isAmbiguousZone, isTimeZone } from "../forecast/settings.js";
import type { Input } from "../formats/format.js";
import { formatOf } from "../formats/list.js";
import { packagePath } from "../package-root.js";
import type { Origin } from "../runner/manifest.js";
import { locatePipeline } from "./bundled.js";
import { pathsIn } from "./paths.js";
import { describeIssue } from "./setting-errors.js";
import { type Settings, settingsSchema, targetsMachines } from "./settings.js";

export const DEFAULT_OUT = "out";

export interface Overrides {
  source?: string;
  out?: string;
  /** Each is `key=value`, with a dotted key and a YAML value. */
  set?: string[];
  /** Where the paths in those start, if not in the working folder. */
  cwd?: string;
}

export interface Pipeline extends Input {
  settings: Settings;
  /** Absolute paths. */
  file: string;
  spillFolder?: string;
}

/** Reads and checks a pipeline file. Paths in it are relative to the file, and overrides to the working folder. */
export function loadPipeline(fileOrName: string, overrides: Overrides = {}): Pipeline {
  const file = locatePipeline(fileOrName);
  const document = readDocument(file);
  const overridden = (overrides.set ?? []).map((assignment) => applyAssignment(document, assignment));
  const parsed = settingsSchema.safeParse(valuesOf(document, fileOrName), { reportInput: true });
  if (!parsed.success) {
    throw new TracecastError("usage", `${fileOrName}: ${parsed.error.issues.map(describeIssue).join(" ")}`);
  }

  const settings = parsed.data;
  if (isAmbiguousZone(settings.time_zone)) {
    throw new TracecastError(
      "usage",
      `${fileOrName}: The setting time_zone is "${settings.time_zone}", which stands for several zones, or for half of a zone's year. Name the place, as in Europe/London or America/New_York.`,
    );
  }
  const { cwd = "." } = overrides;
  const locate = (key: string, path?: string): string | undefined =>
    path && resolve(overridden.some((each) => `${key}.`.startsWith(`${each}.`)) ? cwd : dirname(file), path);
  for (const { keys, holder, path } of pathsIn(settings))
    Reflect.set(holder, keys.at(-1)!, locate(keys.join("."), path));
  const source =
    (overrides.source && resolve(cwd, overrides.source)) ?? locate("source.path", settings.source.path);
  if (!source)
    throw new TracecastError("usage", `${fileOrName} names no input. Add --source PATH, or set source.path.`);
  settings.source.synthetic ||= resolve(source).startsWith(packagePath("data-samples"));
  const out = resolve(overrides.out ?? locate("out", settings.out) ?? DEFAULT_OUT);
  const format = formatOf(settings.source);
  const zone = !document.has("time_zone") && existsSync(source) && format.timeZone?.(resolve(source), out);
  if (zone && isTimeZone(zone) && !isAmbiguousZone(zone)) settings.time_zone = zone;
  return {
    settings,
    format,
    file: resolve(file),
    source: resolve(source),
    out,
    spillFolder: settings.limits.spill_folder,
  };
}

export function originOf({ settings }: Pipeline): Origin {
  const forecasts = targetsMachines(settings) ? "machine forecasts" : "forecasts";
  return { kind: `${forecasts} from ${settings.source.format} input`, settings };
}

function readDocument(file: string): Document {
  let text: string;
  try {
    text = readFileSync(file, "utf8");
  } catch (error) {
    throw new TracecastError("usage", `Cannot read the pipeline ${file}: ${messageOf(error)}.`);
  }
  const document = parseDocument(text);
  const [error] = document.errors;
  if (error)
    throw new TracecastError("usage", `${file} is not valid YAML: ${error.message.split(":\n")[0]}.`);
  if (!isMap(document.contents)) {
    throw new TracecastError("usage", `${file} holds no settings. Expected lines such as "time_zone: UTC".`);
  }
  return document;
}

function valuesOf(document: Document, file: string): unknown {
  try {
    return document.toJS();
  } catch (error) {
    throw new TracecastError(
      "usage",
      `${file} has an alias (*name) that is unknown, or aliases that expand without bound: ${messageOf(error)}. Write those settings out.`,
    );
  }
}

/** Returns the key that it set. */
export function applyAssignment(document: Document, assignment: string): string {
  const [, key, value] = /^([^=]+)=(.*)$/s.exec(assignment) ?? [];
  if (key === undefined) {
    throw new TracecastError(
      "usage",
      `--set ${assignment}: expected key=value, such as labels.multiplier=2.`,
    );
  }
  try {
    // A date format begins with a mark that YAML reserves.
    const parsed: unknown = parse(value!.replace(/^%.*/s, (format) => JSON.stringify(format)));
    document.setIn(
      key.split("."),
      parsed && typeof parsed === "object" ? document.createNode(parsed) : parsed,
    );
  } catch (error) {
    throw new TracecastError("usage", `--set ${assignment}: ${messageOf(error).split(":\n")[0]}.`);
  }
  return key;
}
