// Writes small traces in Google's format. Times are seconds on the trace's clock, whose window opens at 600.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { tempFolder } from "./tracecast.js";

export const [SUBMIT, SCHEDULE, EVICT, FAIL, FINISH, KILL, LOST, UPDATE_PENDING, UPDATE_RUNNING] =
  Array(9).keys();
export const AFTER_WINDOW = 2n ** 63n - 1n;
export const HOUR = 3600;

const micros = (time) => (typeof time === "bigint" ? time : BigInt(Math.round(time * 1e6)));
const row = (table, time, fields) => ({ table, time, text: [micros(time), ...fields].join(",") });

export const taskEvent = (time, job, task, event, { cpu = 0.5, memory = 0.25, user = "ana" } = {}) =>
  row("task_events", time, ["", job, task, "", event, user, 0, 1, cpu, memory, 0, 0]);

export const jobEvent = (time, job, event, { user = "ana", name = `job-${job}` } = {}) =>
  row("job_events", time, ["", job, event, user, 0, name, "logical"]);

export const usage = (start, end, job, task, cpu, memory = 0.1) =>
  row("task_usage", start, [micros(end), job, task, 5, cpu, memory, ...Array(13).fill(0)]);

export const machineEvent = (time, machine, event, cpu = 0.5) =>
  row("machine_events", time, [machine, event, "platform", cpu, 0.25]);

/** A job whose tasks all start with it and run for the given seconds. */
export function finishedJob(job, start, durations, options) {
  return [
    jobEvent(start, job, SUBMIT, options),
    ...durations.flatMap((duration, task) => [
      taskEvent(start, job, task, SUBMIT, options),
      taskEvent(start, job, task, SCHEDULE, options),
      taskEvent(start + duration, job, task, FINISH, options),
    ]),
    jobEvent(start + Math.max(...durations), job, FINISH, options),
  ];
}

/** An event that changes nothing, and shows that the task events reach this far. */
export const coverUntil = (time) => taskEvent(time, 999_999, 0, UPDATE_RUNNING);

export const partPath = (folder, table, part) =>
  join(folder, table, `part-${String(part).padStart(5, "0")}-of-00500.csv.gz`);

/** Sorts the rows by time, keeping the order of ties, and starts a new part at each time in `cuts`. */
export function writeTrace(rows, { cuts = [], folder = tempFolder("trace") } = {}) {
  const sorted = rows.toSorted((a, b) => Number(a.time) - Number(b.time));
  for (const table of new Set(rows.map((row) => row.table))) {
    mkdirSync(join(folder, table), { recursive: true });
    for (let part = 0; part <= cuts.length; part++) {
      const inPart = sorted.filter(
        (row) => row.table === table && cuts.filter((cut) => row.time >= cut).length === part,
      );
      writeFileSync(partPath(folder, table, part), gzipSync(inPart.map((row) => `${row.text}\n`).join("")));
    }
  }
  return folder;
}

export function editPart(folder, table, part, edit) {
  const path = partPath(folder, table, part);
  writeFileSync(path, gzipSync(edit(gunzipSync(readFileSync(path)).toString())));
}

/** A job an hour whose CPU follows a daily cycle. One task in four is a straggler, labelled an hour later. */
export function dailyCycle(hours) {
  const jobs = Array.from({ length: hours }, (_, hour) => {
    const cpu = (0.5 + 0.3 * Math.sin((2 * Math.PI * hour) / 24)).toFixed(3);
    return finishedJob(hour + 1, 700 + hour * HOUR, [60, 60, 60, 3300], { cpu });
  });
  return [...jobs.flat(), coverUntil(600 + hours * HOUR)];
}
