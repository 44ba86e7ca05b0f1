import { readFileSync } from "node:fs";
import { isAbsolute } from "node:path";
import { pathToFileURL } from "node:url";
import { type Document, isMap, isScalar, parseDocument } from "yaml";
import { packagePath } from "../package-root.js";
import { applyAssignment } from "../pipeline/load-pipeline.js";
import { pathsIn } from "../pipeline/paths.js";
import type { Source } from "./recognise.js";

/** The text of a pipeline for a source. `assignments` are the user's own, and `place` says how the file names a path. */
export function draftPipeline(
  { format, what, columns, settings = {} }: Source,
  source: string,
  assignments: string[],
  place: (path: string) => string,
): string {
  const path = place(source);
  const { pipeline } = format.init;
  const base = pipeline ? readFileSync(packagePath("pipelines", `${pipeline}.yaml`), "utf8") : "";
  // The base's own heading, and its advice on what is settled here, are left behind.
  const document: Document = parseDocument(base.replace(/^ *#.*\n/gm, ""));
  const isStated = (key: string): boolean =>
    assignments.some((assignment) => assignment.startsWith(`${key}=`));
  const set = (key: string, value: unknown, comment?: string): void => {
    const keys = key.split(".");
    if (isStated(key)) return;
    document.setIn(keys, document.createNode(value));
    const section = keys.length > 1 ? document.getIn(keys.slice(0, -1)) : document.contents;
    const pair = isMap(section) ? section.items.find((item) => String(item.key) === keys.at(-1)) : undefined;
    if (!pair || !comment) return;
    const name = isScalar(pair.key) ? pair.key : document.createNode(pair.key);
    pair.key = Object.assign(name, { commentBefore: ` ${comment}` });
  };

  set("source.format", format.name);
  set("source.path", path, isAbsolute(path) ? undefined : "Relative to this file.");
  for (const [key, [value, comment]] of Object.entries(settings)) set(key, value, comment);
  set("out", "out", "Where the tables go.");
  for (const assignment of assignments) applyAssignment(document, assignment);
  for (const { keys, path: given } of pathsIn(document.toJS())) document.setIn(keys, place(given));
  if (columns) {
    document.setIn(["source", "columns"], document.createNode(columns));
    set("source.columns", columns, "Guessed from their names. Check each.");
  }

  const schema = pathToFileURL(packagePath("docs", "pipeline.schema.json"));
  return `# yaml-language-server: $schema=${schema}\n# For ${what}. An editor that reads the line above completes every setting.\n${document.toString({ flowCollectionPadding: false })}`;
}
