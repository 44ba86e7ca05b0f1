import { readdirSync, statSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { TracecastError } from "../errors.js";

export interface FileKind {
  /** Which names in a folder count. A file that `--source` names itself always does. */
  pattern: RegExp;
  /** Completes "Point --source at". */
  wanted: string;
}

export interface FoundFile {
  /** Its path within the source. */
  name: string;
  path: string;
}

/** Every name but those of what is kept beside data, or is still being written. */
export const DATA_FILES = /^(?!readme)(?!.*(\.(md|ya?ml|sh|py|html|err|tmp|part|new|bak|swp)|~)$)/i;

/** Such as `.snapshot/` and Spark's `_temporary/`. */
const HIDDEN = /(^|[\\/])[._]/;

/** The file `source`, or the files of a kind in that folder and below, but for those in the output folder. */
export function findFiles(source: string, kind: FileKind, out: string): FoundFile[] {
  const stat = statSync(source, { throwIfNoEntry: false });
  if (!stat) throw noFiles(source, kind, "does not exist");
  const [folder, names] = stat.isDirectory()
    ? [source, readdirSync(source, { recursive: true, encoding: "utf8" })]
    : [dirname(source), [basename(source)]];
  const files = names.sort().map((name) => ({ name, path: join(folder, name) }));
  if (!stat.isDirectory()) return files;
  const isOutput = (path: string): boolean => path.startsWith(out + sep) && !source.startsWith(out + sep);
  return files
    .filter(({ name, path }) => kind.pattern.test(basename(name)) && !HIDDEN.test(name) && !isOutput(path))
    .filter(({ path }) => !statSync(path, { throwIfNoEntry: false })?.isDirectory());
}

export function noFiles(source: string, { wanted }: FileKind, found = "holds no such file"): TracecastError {
  return new TracecastError(
    "input",
    `The source ${source} ${found}. Point --source at ${wanted}, or at a folder of them.`,
  );
}
