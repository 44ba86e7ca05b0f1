// Made-up arrays of tasks, as a dump or a table would show them at some moment. Times are seconds from midnight UTC on 2026-03-04.

import { iso, linesOf } from "./workload.js";

/** Tasks that start with their job, and run for these seconds. */
export const array = (job, submit, durations, more = (_task) => ({})) =>
  durations.map((duration, task) => ({
    job,
    task,
    submit,
    start: submit,
    end: submit + duration,
    user: "ana",
    name: "sim",
    node: "n1",
    ...more(task),
  }));

const known = (time, now) => (time <= now ? iso(time) : "");

export const dumpAt = (tasks, now) =>
  linesOf(
    [
      [
        "JobID",
        "User",
        "JobName",
        "NodeList",
        "Submit",
        "Start",
        "End",
        "ElapsedRaw",
        "TimelimitRaw",
        "State",
        "ReqCPUS",
      ],
      ...tasks
        .filter(({ submit }) => submit <= now)
        .map(({ job, task, user, name, node, submit, start, end, limit = "" }) => [
          `${job}_${task}`,
          user,
          name,
          start <= now ? node : "None assigned",
          iso(submit),
          known(start, now) || "Unknown",
          known(end, now) || "Unknown",
          Math.max(Math.min(end, now) - start, 0),
          limit,
          end <= now ? "COMPLETED" : start <= now ? "RUNNING" : "PENDING",
          1,
        ]),
    ],
    "|",
  );

export const tableAt = (tasks, now) =>
  linesOf(
    [
      ["job", "task", "submit", "start", "end", "cpu"],
      ...tasks
        .filter(({ submit }) => submit <= now)
        .map(({ job, task, submit, start, end }) => [
          job,
          task,
          iso(submit),
          known(start, now),
          known(end, now),
          1,
        ]),
    ],
    ",",
  );
