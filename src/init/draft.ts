import { readFileSync } from "node:fs";
import { isAbsolute } from "node:path";
import { pathToFileURL } from "node:url";
import { type Document, isMap, isScalar, parseDocument } from "yaml";
import type { Preview } from "../formats/format.js";
import { packagePath } from "../package-root.js";
import type { Source } from "./recognise.js";

/** The text of a pipeline for a source. `path` is as the file should name it. */
export function draftPipeline(
  { format, what, columns, settings = [], hint }: Source,
  path: string,
  preview?: Preview,
): string {
  const { pipeline } = format.init;
  const base = pipeline ? readFileSync(packagePath("pipelines", `${pipeline}.yaml`), "utf8") : "";
  // The base's own heading, and its advice on what is settled here, are left behind.
  const document: Document = parseDocument(base.replace(columns || hint ? /^ *#.*\n/gm : /^(#.*\n)+/, ""));
  const set = (key: string, value: unknown, comment?: string): void => {
    const keys = key.split(".");
    document.setIn(keys, document.createNode(value));
    const section = keys.length > 1 ? document.getIn(keys.slice(0, -1)) : document.contents;
    const pair = isMap(section) ? section.items.find((item) => String(item.key) === keys.at(-1)) : undefined;
    if (!pair || !comment) return;
    const name = isScalar(pair.key) ? pair.key : document.createNode(pair.key);
    pair.key = Object.assign(name, { commentBefore: ` ${comment}` });
  };

  set("source.format", format.name);
  set("source.path", path, isAbsolute(path) ? undefined : "Relative to this file.");
  if (columns) set("source.columns", columns, "Guessed from their names. Check each.");
  const source = document.get("source");
  if (isMap(source) && preview?.problem) source.comment = hint;
  for (const { key, value, comment } of settings) set(key, value, comment);
  if (preview?.is_short) {
    set("forecast.grain", "5min", "The input is too short to forecast hours.");
    set("forecast.horizon", 24);
  }
  if (preview?.is_percent)
    set("machines.capacity", 100, "What a full machine reads. The values look like percentages.");
  set("out", "out", "Where the tables go.");

  const schema = pathToFileURL(packagePath("docs", "pipeline.schema.json"));
  return `# yaml-language-server: $schema=${schema}\n# For ${what}. An editor that reads the line above completes every setting.\n${document.toString({ flowCollectionPadding: false })}`;
}
