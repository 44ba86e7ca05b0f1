import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { TracecastError } from "../../errors.js";
import { type Query, queriesIn } from "../../tables/query.js";
import { ROW_KINDS, type RowKind } from "../store/row-kinds.js";
import { FILE_MACHINES } from "../usage-samples.js";

const PART_NAME = /^part-(\d{1,9})(?:-of-\d+)?\.csv(?:\.gz)?$/;

const ADVICE = "Point --source at a folder that holds task_events/part-00000-of-00500.csv.gz or other parts.";

export const sql = queriesIn("formats/google-2011");

interface SourceFile {
  name: string;
  path: string;
  /** The file's place in its table. Consecutive parts cover consecutive time. */
  part: number;
}

/** One raw table. Its SQL is in the folder of its name. */
export interface SourceTable {
  name: string;
  kind: RowKind;
  /** For a table that a kernel can read, the view of its fields. */
  numbers?: Query[];
  /** What each file is reduced to, besides its row of `file_totals`. */
  datasets: Query[];
  checks?: Query[];
  /** What the results lack without this table. A table without it is required. */
  whenAbsent?: string;
  files: SourceFile[];
}

const tables = (...paths: string[]): Query[] => paths.map((path) => sql.table(path));

const TABLES: Omit<SourceTable, "files">[] = [
  {
    name: "task_events",
    kind: ROW_KINDS.task_events,
    datasets: tables("task_events/task_parts", "task_events/transitions", "task_events/submits", "file_jobs"),
  },
  {
    name: "job_events",
    kind: ROW_KINDS.job_events,
    datasets: tables("job_events/job_events", "file_jobs"),
    whenAbsent: "jobs have no names, and count as complete when all their tasks have ended",
  },
  {
    name: "task_usage",
    kind: ROW_KINDS.task_usage,
    numbers: [sql.view("task_usage/read_numbers", "numbers")],
    datasets: [
      ...tables(
        ...["usage_parts", "file_jobs", "machine_parts", "usage_totals", "usage_extents"].map(
          (name) => `task_usage/${name}`,
        ),
      ),
      FILE_MACHINES,
    ],
    checks: [sql.notice("checks/capped_spans")],
    whenAbsent: "is_resource_hungry is null, and stragglers are long tails only",
  },
  {
    name: "machine_events",
    kind: ROW_KINDS.machine_events,
    datasets: tables("machine_events/machine_events"),
    whenAbsent: "the machines table is empty",
  },
];

/** Finds the parts of each table in a folder laid out like Google's `clusterdata-2011` bucket. */
export function findGoogleTables(folder: string): SourceTable[] {
  const stat = statSync(folder, { throwIfNoEntry: false });
  if (!stat?.isDirectory()) {
    const found = stat ? "is not a folder" : "does not exist";
    throw new TracecastError("input", `The source ${folder} ${found}. ${ADVICE}`);
  }
  return TABLES.map((table) => ({ ...table, files: findParts(join(folder, table.name)) }));
}

export function noParts(folder: string, table: string): TracecastError {
  return new TracecastError("input", `${folder} has no ${table} parts. ${ADVICE}`);
}

function findParts(folder: string): SourceFile[] {
  const parts = new Map<number, SourceFile>();
  for (const name of existsSync(folder) ? readdirSync(folder).sort() : []) {
    const number = PART_NAME.exec(name)?.[1];
    if (number === undefined) {
      // Skipping data under another name would lower every total without a word.
      if (!/^[^.].*\.csv(\.gz)?$/.test(name)) continue;
      throw new TracecastError(
        "input",
        `${join(folder, name)} is not named like a part (part-00007-of-00500.csv.gz), so its place in the trace is unknown. Rename it or move it away.`,
      );
    }
    const part = Number(number);
    const twin = parts.get(part);
    if (twin) {
      throw new TracecastError(
        "input",
        `${folder} has part ${part} twice: ${twin.name} and ${name}. Remove one.`,
      );
    }
    parts.set(part, { name, part, path: join(folder, name) });
  }
  return [...parts.values()].sort((a, b) => a.part - b.part);
}
