// Made-up logs of jobs for the tests of load. Times are seconds from midnight UTC on 2026-03-04.

import { iso, linesOf } from "./workload.js";

export const HOUR = 3600;
export const LOAD_TABLES = ["+load_daily", "+waste_by_owner", "+waste_by_account"];

/** A dump with the columns that the first job has. Times are numbers, or null for what has not happened. */
export function dumpOf(jobs) {
  const columns = Object.keys(jobs[0]);
  const isTime = (name) => ["Submit", "Eligible", "Start", "End"].includes(name);
  const cell = (job, name) =>
    isTime(name) ? (job[name] === null ? "Unknown" : iso(job[name] ?? 0)) : (job[name] ?? "");
  return linesOf([columns, ...jobs.map((job) => columns.map((name) => cell(job, name)))], "|");
}

/** A table of tasks with the columns that the first has. */
export function tableOf(tasks) {
  const columns = Object.keys(tasks[0]);
  const cell = (task, name) =>
    task[name] === null ? "" : ["submit", "start", "end"].includes(name) ? iso(task[name]) : task[name];
  return linesOf([columns, ...tasks.map((task) => columns.map((name) => cell(task, name)))], ",");
}
