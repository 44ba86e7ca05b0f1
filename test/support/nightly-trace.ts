// A trace in four parts of five hours each, and the changes that befall one between nights.

import { copyFileSync, renameSync, rmSync } from "node:fs";
import {
  dailyCycle,
  finishedJob,
  HOUR,
  machineEvent,
  partPath,
  SUBMIT,
  taskEvent,
  usage,
  writeTrace,
} from "./google-trace.js";

export const PARTS = [0, 1, 2, 3];
export const PART_TABLES = ["task_events", "job_events", "task_usage"];
export const CUTS = [5, 10, 15].map((hour) => 600 + hour * HOUR);
/** It starts in part 0. Its one straggler, and with it the job, ends in part 3. */
export const LONG_JOB = 100;
/** Selects the stages between the raw files and the series. */
export const DATA_STAGES = ["+jobs", "+requests_hourly", "+machine_usage"];

/** Job N starts in hour N - 1, and its last task is a long tail. In another `edition` every part differs. */
export function nightlyTrace(edition = 0) {
  const samples = Array.from({ length: 20 }, (_, hour) =>
    [0, 1, 3].map((task) => {
      const start = 700 + hour * HOUR;
      return usage(start, start + (task === 3 ? 3300 : 60), hour + 1, task, (1 + task + edition) / 10);
    }),
  );
  const added = PARTS.slice(0, edition > 0 ? undefined : 0).flatMap((part) =>
    finishedJob(200 + part, 800 + (5 * part + edition) * HOUR, [10, 10, 900], { user: "eve" }),
  );
  const rows = [
    ...dailyCycle(20),
    ...finishedJob(LONG_JOB, 900, [60, 60, 16 * HOUR], { cpu: 8 }),
    taskEvent(1000, "", "", SUBMIT, { cpu: 0.125 }),
    ...samples.flat(),
    ...added,
    machineEvent(0, 5, 0),
  ];
  return writeTrace(rows, { cuts: CUTS });
}

/** Puts a part of the trace `from` into `source` in one step, as a careful delivery would. Without `from`, removes it. */
export function deliver(source, table, part, from = undefined) {
  const path = partPath(source, table, part);
  if (!from) return rmSync(path, { force: true });
  copyFileSync(partPath(from, table, part), `${path}.tmp`);
  renameSync(`${path}.tmp`, path);
}
