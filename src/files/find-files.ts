import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, join, sep } from "node:path";
import { messageOf, TracecastError } from "../errors.js";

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
const HIDDEN = /^[._]/;

/** A name without what logrotate adds: a number or a date, and `.gz`. */
export const unrotated = (name: string): string =>
  name.replace(/\.gz$/i, "").replace(/(?<=\.[a-z]+)(\.\d{1,4}|[-._]\d{4}-?\d\d-?\d\d([-_T]?\d+)?)$/i, "");

/** The file `source`, or the files of a kind in that folder and below, but for those in an output folder. */
export function findFiles(source: string, kind: FileKind, out: string): FoundFile[] {
  return sortFiles(source, kind, out).wanted;
}

/** The same, beside the other files there that may hold data. */
export function sortFiles(
  source: string,
  kind: FileKind,
  out: string,
): Record<"wanted" | "others", FoundFile[]> {
  try {
    const stat = statSync(source, { throwIfNoEntry: false });
    if (!stat) throw noFiles(source, kind, "does not exist");
    if (!stat.isDirectory()) return { wanted: [{ name: basename(source), path: source }], others: [] };
    const fits = ({ pattern }: Pick<FileKind, "pattern">, name: string): boolean =>
      pattern.test(unrotated(basename(name)));
    const all = walk(source, out, (name) => fits(kind, name) || fits({ pattern: DATA_FILES }, name));
    return {
      wanted: all.filter(({ name }) => fits(kind, name)),
      others: all.filter(({ name }) => !fits(kind, name)),
    };
  } catch (error) {
    if (error instanceof TracecastError) throw error;
    throw new TracecastError("input", `Cannot read the source: ${messageOf(error)}.`);
  }
}

/** Each file once, however many links lead to it, and under its own name if that is in the source. */
function walk(source: string, out: string, isWanted: (name: string) => boolean): FoundFile[] {
  const [files, links]: [FoundFile[], string[]] = [[], []];
  const seen = new Set<string>();

  function visit(name: string, real: string, isFolder: boolean): void {
    const path = join(source, name);
    if (seen.has(real) || !(isFolder || isWanted(name))) return;
    seen.add(real);
    if (!isFolder) return void files.push({ name, path });
    const entries = readdirSync(path, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
    if (name && (path === out || entries.some((entry) => entry.name === ".tracecast"))) return;
    for (const entry of entries.filter((each) => !HIDDEN.test(each.name) && each.name !== "lost+found")) {
      if (entry.isSymbolicLink()) links.push(join(name, entry.name));
      else visit(join(name, entry.name), join(real, entry.name), entry.isDirectory());
    }
  }

  const root = realpathSync(source);
  visit("", root, true);
  for (const name of links) {
    // The stage that reads a dangling link says what is wrong with it.
    const path = join(source, name);
    const real = existsSync(path) ? realpathSync(path) : path;
    // A link to a folder above would bring in all that lies beside the source.
    if (!root.startsWith(real.replace(/\/?$/, sep)))
      visit(name, real, existsSync(real) && statSync(real).isDirectory());
  }
  return files.sort((a, b) => (a.name < b.name ? -1 : 1));
}

export function noFiles(source: string, { wanted }: FileKind, found = "holds no such file"): TracecastError {
  return new TracecastError(
    "input",
    `The source ${source} ${found}. Point --source at ${wanted}, or at a folder of them.`,
  );
}
