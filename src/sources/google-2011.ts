import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { TracecastError } from "../errors.js";
import type { SourceFile, SourceTable } from "./source-table.js";

const PART_NAME = /^part-(\d{1,9})(?:-of-\d+)?\.csv(?:\.gz)?$/;

const TABLES: Omit<SourceTable, "files">[] = [
  { name: "task_events", datasets: ["task_parts", "submits"] },
  {
    name: "job_events",
    datasets: ["job_events"],
    whenAbsent: "jobs have no names, and count as complete when all their tasks have ended",
  },
  {
    name: "task_usage",
    datasets: ["usage_parts", "machine_parts", "usage_extents"],
    notices: "capped_spans",
    whenAbsent: "is_resource_hungry is null, and stragglers are long tails only",
  },
  { name: "machine_events", datasets: ["machine_events"], whenAbsent: "the machines table is empty" },
];

/** Finds the parts of each table in a folder laid out like Google's `clusterdata-2011` bucket. */
export function findGoogleTables(folder: string): SourceTable[] {
  const expected = "a folder that holds task_events/part-00000-of-00500.csv.gz or other parts";
  const stat = statSync(folder, { throwIfNoEntry: false });
  if (!stat?.isDirectory()) {
    const found = stat ? "is not a folder" : "does not exist";
    throw new TracecastError("input", `The source ${folder} ${found}. Point --source at ${expected}.`);
  }
  return TABLES.map((table) => {
    const files = findParts(join(folder, table.name));
    if (files.length === 0 && !table.whenAbsent) {
      throw new TracecastError(
        "input",
        `${folder} has no ${table.name} parts. Point --source at ${expected}.`,
      );
    }
    return { ...table, files };
  });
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
