import { readFileSync } from "node:fs";
import { isAbsolute } from "node:path";
import { pathToFileURL } from "node:url";
import { type Document, isMap, isScalar, parseDocument } from "yaml";
import { packagePath } from "../package-root.js";
import type { FormatName } from "../pipeline/formats.js";
import type { Look } from "./first-look.js";
import type { Recognised } from "./recognise.js";

/** The bundled pipeline that each format starts from, if not the one of its name. */
const BASES: Partial<Record<FormatName, string>> = {
  "task-table": "tasks",
  "machine-table": "machines",
  "alibaba-2018-usage": "machines",
  dux: "machines",
};

/** The text of a pipeline for a source. `path` is as the file should name it. */
export function draftPipeline({ format, what, columns }: Recognised, path: string, look?: Look): string {
  const base = readFileSync(packagePath("pipelines", `${BASES[format] ?? format}.yaml`), "utf8");
  // The base's own heading, and its advice on what is settled here, are left behind.
  const document: Document = parseDocument(
    base.replace(columns || format === "slurm" ? /^ *#.*\n/gm : /^(#.*\n)+/, ""),
  );
  const set = (key: string, value: unknown, comment?: string): void => {
    const keys = key.split(".");
    document.setIn(keys, document.createNode(value));
    const section = keys.length > 1 ? document.getIn(keys.slice(0, -1)) : document.contents;
    const pair = isMap(section) ? section.items.find((item) => String(item.key) === keys.at(-1)) : undefined;
    if (!pair || !comment) return;
    const name = isScalar(pair.key) ? pair.key : document.createNode(pair.key);
    pair.key = Object.assign(name, { commentBefore: ` ${comment}` });
  };

  set("source.format", format);
  set("source.path", path, isAbsolute(path) ? undefined : "Relative to this file.");
  if (columns) set("source.columns", columns, "Guessed from their names. Check each.");
  if (format === "slurm") {
    const source = document.get("source");
    if (isMap(source) && look?.problem)
      source.comment =
        " For dumps without a header, the list that sacct --format was given:\n columns: JobID,User,Submit,Start,End,State,ReqCPUS";
    set(
      "time_zone",
      Intl.DateTimeFormat().resolvedOptions().timeZone,
      "sacct prints the cluster's local time. This is the zone of the machine that wrote this file.",
    );
  } else if (["task-table", "machine-table", "series"].includes(format)) {
    set("time_zone", "UTC", "Of times without an offset, and where days begin.");
  }
  if (look?.is_short) {
    set("forecast.grain", "5min", "The input is too short to forecast hours.");
    set("forecast.horizon", 24);
  }
  if (look?.is_percent)
    set("machines.capacity", 100, "What a full machine reads. The values look like percentages.");
  set("out", "out", "Where the tables go.");

  const schema = pathToFileURL(packagePath("docs", "pipeline.schema.json"));
  return `# yaml-language-server: $schema=${schema}\n# For ${what}. An editor that reads the line above completes every setting.\n${document.toString({ flowCollectionPadding: false })}`;
}
