// Guesses a source's format from the names of its files and the head of the first. Only `init` guesses: a run is told.

import { existsSync } from "node:fs";
import { TracecastError } from "../errors.js";
import { headLines } from "../files/file-head.js";
import { DATA_FILES, type FoundFile, findFiles } from "../files/find-files.js";
import type { Format, Guesses, Init, Recognised } from "../formats/format.js";
import { FORMATS } from "../formats/list.js";
import { isParquet } from "../formats/reading/open-file.js";
import { type Stated, tableHead } from "./table-head.js";

export interface Source extends Recognised {
  format: Format;
  /** The files that the format would read, where it takes any in a folder. */
  files?: FoundFile[];
  /** The other formats that it could be in. */
  others: Source[];
}

const doubt = ({ isGuess, isUnlikely }: Recognised): number =>
  Number(isGuess ?? false) + Number(isUnlikely ?? false);

/** `out` is where the results will go, which is no part of the source. */
export async function recognise(source: string, out: string, stated: Stated): Promise<Source> {
  if (!existsSync(source))
    throw new TracecastError("input", `${source} does not exist. Name a log, a table, or a folder of them.`);
  const formats = FORMATS.filter(({ name }) => name === (stated.format ?? name));
  const near: Source[] = [];
  function best(ask: (init: Init) => Recognised | undefined): Source | undefined {
    const answers = formats.flatMap((format): Source[] => {
      const answer = ask(format.init);
      return answer ? [{ ...answer, format, others: [] }] : [];
    });
    near.push(...answers.filter(({ lacks }) => lacks));
    const [first, ...others] = answers.filter(({ lacks }) => !lacks).sort((a, b) => doubt(a) - doubt(b));
    return first && { ...first, others: first.isGuess && !first.format.jobs ? others : [] };
  }

  const files = findFiles(source, { pattern: DATA_FILES, wanted: "a log or a table" }, out);
  if (files.length === 0) throw new TracecastError("input", `${source} holds no files.`);
  const paths = files.map(({ path }) => path);
  const whole = best((init) => init.bySource?.(source, paths));
  if (whole) return whole;

  const withFiles = (found: Source, file: FoundFile): Source => {
    const wanted = found.format.init.files ? findFiles(source, found.format.init.files, out) : files;
    return { ...found, files: wanted.length > 0 ? wanted : [{ ...file, name: "" }] };
  };
  // A folder may hold notes beside its data.
  for (const file of near.length > 0 ? [] : files.slice(0, 20)) {
    const guessed = stated.encoding ? {} : encodingOf(file.path);
    const encoding = (guessed["source.encoding"]?.[0] as string | undefined) ?? stated.encoding;
    const lines = isParquet(file.path)
      ? []
      : headLines(file.path, encoding).filter((line) => line.trim() !== "");
    let found = lines.length > 0 && !stated.header ? best((init) => init.byLines?.(lines)) : undefined;
    const table = found ? undefined : await tableHead(file.path, { ...stated, encoding });
    const hasSiblings = files.some(
      ({ path }) => path !== file.path && /\.(csv|tsv|parquet|jsonl?)\b/i.test(path),
    );
    found ??= table && best((init) => init.byTable?.({ ...table, hasSiblings }));
    if (found) return withFiles({ ...found, settings: { ...guessed, ...found.settings } }, file);
  }
  // The try says what is wrong.
  if (stated.format)
    return withFiles({ what: `the format ${stated.format}`, format: formats[0]!, others: [] }, files[0]!);
  throw noFormat(source, near[0]);
}

/** Windows marks UTF-16 by its first two bytes. Both it and an archive have the zero bytes of a binary trace. */
function encodingOf(path: string): Guesses {
  const [start = ""] = isParquet(path) ? [] : headLines(path, "latin1");
  if (/^(PK|ÐÏ|BZh9|ý7zXZ)/.test(start) && /[^\t -~]/.test(start))
    throw new TracecastError(
      "input",
      `${path} is a spreadsheet or an archive. Unpack it, or save it as CSV.`,
    );
  const encoding = { ÿþ: "utf-16", þÿ: "utf-16be" }[start.slice(0, 2)];
  return encoding ? { "source.encoding": [encoding, "As the file's first bytes say."] } : {};
}

function noFormat(source: string, nearest?: Source): TracecastError {
  const cause = nearest
    ? `The nearest is ${nearest.what} (--format ${nearest.format.name}), but it ${nearest.lacks}.${nearest.format.init.byTable ? " Name its columns with --set source.columns.NAME=…" : ""}`
    : "It reads sacct dumps, PBS and SWF logs, Google's and Alibaba's traces, Prometheus replies, sadf, and tables of tasks, machines or series. A table without a header needs --set source.header=NAME,NAME,…";
  return new TracecastError("input", `${source} is in no format that tracecast knows. ${cause}`);
}
