// One invented workload, and writers for it in each format of tasks. Times are seconds from an hour's start.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { pack } from "tar-stream";
import { FINISH, jobEvent, SCHEDULE, SUBMIT, taskEvent, usage, writeTrace } from "./google-trace.js";
import { tempFolder } from "./tracecast.js";

const job = (id, submit, cpu, runs) =>
  runs.map(([wait, duration, used], task) => ({
    job: id,
    task,
    submit,
    cpu,
    used,
    start: submit + wait,
    end: submit + wait + duration,
  }));

/** Task 3 of job 1 is a long tail, task 0 of job 2 is resource-hungry, and task 1 of job 4 sits on the threshold. */
export const TASKS = [
  job(1, 60, 2, [
    [0, 100, 1],
    [5, 100, 1],
    [5, 100, 1],
    [10, 900, 1],
  ]),
  job(2, 3700, 4, [
    [0, 120, 3],
    [0, 100, 1],
    [30, 80, 1],
  ]),
  job(3, 3800, 1, [[0, 50, 0.5]]),
  job(4, 11_000, 8, [
    [0, 100, 2],
    [0, 300, 2],
  ]),
  job(5, 14_500, 1, [[0, 10, 1]]),
].flat();

const ORIGIN_S = Date.UTC(2026, 2, 4) / 1000;
export const iso = (seconds) => new Date((ORIGIN_S + seconds) * 1000).toISOString().slice(0, 19);
const clock = (seconds) => new Date(seconds * 1000).toISOString().slice(11, 19);
export const linesOf = (rows, separator) => rows.map((row) => `${row.join(separator)}\n`).join("");

/** A folder with these files. */
export function writeFiles(files) {
  const folder = tempFolder();
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}

export async function tarGz(name, text) {
  const archive = pack();
  archive.entry({ name }, text);
  archive.finalize();
  return gzipSync(await buffer(archive));
}

export const sacctRows = () => [
  ["JobID", "User", "Submit", "Start", "End", "State", "ReqCPUS", "TotalCPU"],
  ...TASKS.flatMap(({ job, task, submit, start, end, cpu, used }) =>
    ["", ".batch"].map((step) => [
      `${job}_${task}${step}`,
      "ana",
      iso(submit),
      iso(start),
      iso(end),
      "COMPLETED",
      cpu,
      clock(used * (end - start)),
    ]),
  ),
];

export const pbsText = () =>
  TASKS.map(({ job, task, submit, start, end, cpu, used }) => {
    const stamp = iso(end).replace(/(\d+)-(\d+)-(\d+)T/, "$2/$3/$1 ");
    const times = `ctime=${ORIGIN_S + submit} start=${ORIGIN_S + start} end=${ORIGIN_S + end}`;
    return `${stamp};E;${job}[${task}].head;user=ana ${times} Resource_List.ncpus=${cpu} resources_used.cput=${used * (end - start)}\n`;
  }).join("");

export const swfText = () =>
  `; UnixStartTime: ${ORIGIN_S}\n${linesOf(
    TASKS.map(({ job, task, submit, start, end, cpu, used }) => [
      100 * job + task,
      submit,
      start - submit,
      end - start,
      cpu,
      (used * (end - start)) / cpu,
      -1,
      cpu,
      -1,
      -1,
      1,
      7,
      1,
      job,
      -1,
      -1,
      -1,
      -1,
    ]),
    " ",
  )}`;

export const taskObjects = () =>
  TASKS.map(({ job, task, submit, start, end, cpu, used }) => ({
    job,
    task,
    submit: iso(submit),
    start: iso(start),
    end: iso(end),
    cpu,
    cpu_used: used,
  }));

export const taskRows = () => [Object.keys(taskObjects()[0]), ...taskObjects().map(Object.values)];

export function alibabaTexts() {
  const jobs = [...new Set(TASKS.map((task) => task.job))].map((id) =>
    TASKS.filter((task) => task.job === id),
  );
  return {
    batch_task: linesOf(
      jobs.map((tasks) => [
        "M1",
        `${tasks.length}.0`,
        `j_${tasks[0].job}`,
        1,
        "Terminated",
        tasks[0].submit,
        Math.max(...tasks.map(({ end }) => end)),
        100 * tasks[0].cpu,
        "",
      ]),
      ",",
    ),
    batch_instance: linesOf(
      TASKS.map(({ job, task, start, end, used }) => [
        `ins_${100 * job + task}`,
        "M1",
        `j_${job}`,
        1,
        "Terminated",
        start,
        end,
        "m_1",
        1,
        1,
        100 * used,
        900,
        101,
        -1,
      ]),
      ",",
    ),
  };
}

export const googleTrace = () =>
  writeTrace(
    TASKS.flatMap(({ job, task, submit, start, end, cpu, used }) => [
      ...(task === 0 ? [jobEvent(600 + submit, job, SUBMIT)] : []),
      taskEvent(600 + submit, job, task, SUBMIT, { cpu }),
      taskEvent(600 + start, job, task, SCHEDULE, { cpu }),
      taskEvent(600 + end, job, task, FINISH, { cpu }),
      usage(600 + start, 600 + end, job, task, used),
      jobEvent(600 + end, job, FINISH),
    ]),
  );
