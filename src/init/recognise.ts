// Guesses a source's format from the names of its files and the head of the first. Only `init` guesses: a run is told.

import { existsSync } from "node:fs";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { TracecastError } from "../errors.js";
import { headLines } from "../files/file-head.js";
import { DATA_FILES, type FoundFile, findFiles } from "../files/find-files.js";
import type { Format, Init, Recognised } from "../formats/format.js";
import { FORMATS } from "../formats/list.js";
import { isParquet, openFile } from "../formats/reading/open-file.js";
import { withDatabase } from "../tables/database.js";

export interface Source extends Recognised {
  format: Format;
  /** The files that the format would read, where it takes any in a folder. */
  files?: FoundFile[];
}

/** The first format that is sure, or else the first that has a guess. */
function firstToKnow(ask: (init: Init) => Recognised | undefined): Source | undefined {
  const answers = FORMATS.flatMap((format) => {
    const answer = ask(format.init);
    return answer ? { ...answer, format } : [];
  });
  return answers.find(({ isGuess }) => !isGuess) ?? answers[0];
}

/** `out` is where the results will go, which is no part of the source. */
export async function recognise(source: string, out: string): Promise<Source> {
  if (!existsSync(source))
    throw new TracecastError("input", `${source} does not exist. Name a log, a table, or a folder of them.`);
  const files = findFiles(source, { pattern: DATA_FILES, wanted: "a log or a table" }, out);
  const whole = firstToKnow((init) =>
    init.bySource?.(
      source,
      files.map(({ path }) => path),
    ),
  );
  if (whole) return whole;

  // A folder may hold notes beside its data.
  for (const { path } of files.slice(0, 20)) {
    const found = await recogniseFile(path);
    const kind = found?.format.init.files;
    if (found) return { ...found, files: kind ? findFiles(source, kind, out) : files };
  }
  throw new TracecastError(
    "input",
    `${source} ${files.length === 0 ? "holds no files" : "is in no format that tracecast knows"}. It reads sacct dumps, SWF logs, Google's and Alibaba's traces, Prometheus replies, and tables of tasks, machines or series with a header.`,
  );
}

async function recogniseFile(path: string): Promise<Source | undefined> {
  const lines = /\.(parquet|pq)$/i.test(path) ? [] : headLines(path).filter((line) => line.trim() !== "");
  // Both have the zero bytes of a binary trace.
  if (/^(PK|\uFFFD{2}.\0.\0)/.test(lines[0] ?? "") && lines[0]!.includes("\0"))
    throw new TracecastError(
      "input",
      `${path} is a spreadsheet, an archive or UTF-16 text. Save it as CSV in UTF-8.`,
    );
  const text = lines.length > 0 ? firstToKnow((init) => init.byLines?.(lines)) : undefined;
  if (text) return text;
  const names = await columnNames(path);
  return firstToKnow((init) => init.byColumns?.(names));
}

/** None if the file is no table. */
async function columnNames(source: string): Promise<string[]> {
  const folder = await mkdtemp(join(tmpdir(), "tracecast-init-"));
  try {
    const file = isParquet(source) ? source : join(folder, "head");
    if (file !== source) await writeFile(file, headLines(source).join("\n"));
    const isHeader = (line: string): boolean => FORMATS.some(({ init }) => init.isHeader?.(line));
    return await withDatabase({}, async (db) => (await openFile(db, { source, file }, isHeader)).names).catch(
      () => [],
    );
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
