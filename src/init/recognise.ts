// Guesses a source's format from the names of its files and the head of the first. Only `init` guesses: a run is told.

import { existsSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { TracecastError } from "../errors.js";
import type { FormatName } from "../pipeline/formats.js";
import { findAlibabaTable } from "../sources/alibaba-2018.js";
import { headLines } from "../sources/file-head.js";
import { FILE_KINDS } from "../sources/file-kinds.js";
import { type FoundFile, findFiles } from "../sources/find-files.js";
import type { Mapping } from "../sources/match-columns.js";
import { recogniseTable } from "./recognise-table.js";

export interface Recognised {
  format: FormatName;
  /** Completes "Recognised". */
  what: string;
  /** The files that the format would read, where it takes any in a folder. */
  files?: FoundFile[];
  columns?: Mapping;
}

const ANY_FILE = { ...FILE_KINDS.slurm, wanted: "a log or a table" };
const NUMBER = "-?[\\d.]+";

/** By the first line that is not blank, or by any early one. */
const TEXTS: [(lines: string[]) => boolean, FormatName, string][] = [
  [
    (lines) =>
      lines.some(
        (line) => /(^|\|)submit(\||$)/i.test(line) && /(^|\|)(jobid\w*|\w+cpus|\w+tres)(\||$)/i.test(line),
      ),
    "slurm",
    "Slurm's accounting, from sacct",
  ],
  [
    ([line]) => /\|/.test(line!) && /(^|\|)\d{4}-\d\d-\d\dT[\d:]{8}(\||$)/.test(line!),
    "slurm",
    "Slurm's accounting, from sacct --noheader",
  ],
  [
    (lines) => lines.some((line) => new RegExp(`^\\s*(${NUMBER}\\s+){17}${NUMBER}\\s*$`).test(line)),
    "swf",
    "a log in the Standard Workload Format",
  ],
  [
    (lines) => /^\s*[[{].{0,200}"(metric|resultType)"\s*:/s.test(lines.slice(0, 20).join("")),
    "machine-table",
    "a saved Prometheus range query",
  ],
  [([line]) => /^\s*\d{9,10}(\.\d*)?\s+[\d.]+\s*$|\0/.test(line!), "dux", "a DUX host load trace"],
];

/** `out` is where the results will go, which is no part of the source. */
export async function recognise(source: string, out: string): Promise<Recognised> {
  const stat = statSync(source, { throwIfNoEntry: false });
  if (!stat)
    throw new TracecastError("input", `${source} does not exist. Name a log, a table, or a folder of them.`);
  const isNamed = (table: string): boolean =>
    new RegExp(`^${table}\\.(csv|csv\\.gz|tar\\.gz)$`).test(basename(source));
  const holds = (table: "batch_task" | "machine_usage"): boolean =>
    stat.isDirectory() ? findAlibabaTable(source, table) !== undefined : isNamed(table);
  if (existsSync(join(source, "task_events"))) return { format: "google-2011", what: "Google's 2011 trace" };
  if (holds("batch_task") || isNamed("batch_instance")) {
    return { format: "alibaba-2018", what: "the batch jobs of Alibaba's 2018 trace" };
  }
  const files = findFiles(source, ANY_FILE, out);
  if (
    holds("machine_usage") &&
    !/machine_id/i.test(headLines(files[0]!.path)[0] ?? "") &&
    !/\.parquet$/.test(source)
  ) {
    return { format: "alibaba-2018-usage", what: "the machines of Alibaba's 2018 trace" };
  }

  // A folder may hold notes beside its data.
  for (const { path } of files.slice(0, 20)) {
    const found = await recogniseFile(path);
    if (!found) continue;
    const kind = FILE_KINDS[found.format as keyof typeof FILE_KINDS];
    return { ...found, files: kind ? findFiles(source, kind, out) : files };
  }
  throw new TracecastError(
    "input",
    `${source} ${files.length === 0 ? "holds no files" : "is in no format that tracecast knows"}. It reads sacct dumps, SWF logs, Google's and Alibaba's traces, Prometheus replies, and tables of tasks, machines or series with a header.`,
  );
}

async function recogniseFile(path: string): Promise<Recognised | undefined> {
  const lines = /\.(parquet|pq)$/i.test(path) ? [] : headLines(path).filter((line) => line.trim() !== "");
  // Both have the zero bytes of a binary trace.
  if (/^(PK|\uFFFD{2}.\0.\0)/.test(lines[0] ?? "") && lines[0]!.includes("\0")) {
    throw new TracecastError(
      "input",
      `${path} is a spreadsheet, an archive or UTF-16 text. Save it as CSV in UTF-8.`,
    );
  }
  const text = lines.length > 0 ? TEXTS.find(([matches]) => matches(lines)) : undefined;
  return text ? { format: text[1], what: text[2] } : recogniseTable(path);
}
