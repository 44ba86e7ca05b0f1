import { rmSync } from "node:fs";
import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import {
  AFTER_WINDOW,
  coverUntil,
  EVICT,
  FAIL,
  FINISH,
  finishedJob,
  jobEvent,
  KILL,
  LOST,
  machineEvent,
  partPath,
  SCHEDULE,
  SUBMIT,
  taskEvent,
  UPDATE_PENDING,
  UPDATE_RUNNING,
  usage,
  writeTrace,
} from "../support/google-trace.js";
import { propertyRuns } from "../support/property-runs.js";
import { rows, runPipeline, tableDigests, values } from "../support/tracecast.js";

const life = (job, task, events) => events.map(([time, event]) => taskEvent(time, job, task, event));
const jobLife = (job, start, end) => [jobEvent(start, job, SUBMIT), jobEvent(end, job, FINISH)];

const CASES = [
  finishedJob(1, 1000, [10, 10, 10, 50]),
  // The mean is 20, so 30 sits on the threshold. One microsecond more passes it.
  finishedJob(2, 1000, [10, 20, 30]),
  finishedJob(3, 1000, [10, 20, 30.000001]),
  finishedJob(4, 1000, [500]),
  // Attempts of 100, 200 and 50 s, with updates in between.
  jobLife(5, 1000, 3000),
  life(5, 0, [
    [1000, SUBMIT],
    [1000, SCHEDULE],
    [1100, EVICT],
    [1100, SUBMIT],
    [1150, UPDATE_PENDING],
  ]),
  life(5, 0, [
    [1900, SCHEDULE],
    [2000, UPDATE_RUNNING],
    [2100, FAIL],
    [2100, SUBMIT],
    [2100, SCHEDULE],
  ]),
  life(5, 0, [
    [2150, LOST],
    [2160, UPDATE_RUNNING],
  ]),
  life(5, 1, [
    [1000, SUBMIT],
    [1200, KILL],
  ]),
  // Began before the window.
  jobLife(6, 0, 2000),
  life(6, 0, [
    [0, SUBMIT],
    [0, SCHEDULE],
    [2000, FINISH],
  ]),
  // One task ends after the window.
  finishedJob(7, 1000, [10, 10]),
  life(7, 2, [
    [1000, SUBMIT],
    [1000, SCHEDULE],
    [AFTER_WINDOW, KILL],
    [2n ** 64n - 1n, KILL],
  ]),
  // Cut from the middle of a trace.
  [jobEvent(1500, 8, FINISH), taskEvent(1500, 8, 0, FINISH)],
  // The job's ending lies past the last task event of the input.
  jobLife(9, 1000, 9500),
  life(9, 0, [
    [1000, SUBMIT],
    [1000, SCHEDULE],
    [1100, FINISH],
  ]),
  // Means: CPU 0.3, length 200 s. Only task 0 is above both; task 4 has no usage.
  finishedJob(10, 1000, [300, 300, 300, 300, 300]),
  [usage(1000, 1100, 10, 0, 0.2), usage(1100, 1300, 10, 0, 0.65), usage(1000, 1100, 10, 1, 0.5)],
  [usage(1000, 1300, 10, 2, 0.1, 0.9), usage(1000, 1100, 10, 3, 0.1), usage(1200, 1100, 10, 3, 0.9)],
  // A hundred equal rates, over unequal spans.
  finishedJob(11, 1000, Array(100).fill(100)),
  Array.from({ length: 100 }, (_, task) => usage(1000, 1001 + task * 0.7, 11, task, 0.1)),
  // Equal lengths are not above their mean. The usage trails the job by 15 minutes.
  finishedJob(12, 1000, [100, 100]),
  [usage(1900, 2000, 12, 0, 0.9), usage(1900, 2000, 12, 1, 0.1)],
  finishedJob(13, 1000, [10, 10, 10, 16, 100], { user: "bo" }),
  jobLife(14, 1000, 1100),
  [taskEvent(1000, "", "", SUBMIT), coverUntil(9000)],
  [machineEvent(0, 5, 0), machineEvent(1000, 5, 2, 1), machineEvent(0, 6, 0), machineEvent(3000, 6, 1, "")],
].flat();

const TABLES = ["+users", "+machines"];
const column = async (out, name, job) =>
  (await values(out, `SELECT ${name} FROM task_labels WHERE job_id = ${job} ORDER BY task_index`)).flat();

let source;
let run;
beforeAll(async () => {
  source = writeTrace(CASES);
  run = await runPipeline("google-2011", source, { select: TABLES });
});

describe("long tails", () => {
  test.each([
    ["over 1.5 times the mean", 1, [false, false, false, true]],
    ["exactly on the threshold is not over it", 2, [false, false, false]],
    ["a microsecond over the threshold", 3, [false, false, true]],
    ["a lone task", 4, [false]],
    ["a task that never ran is no peer", 5, [false, false]],
  ])("%s", async (_, job, expected) => {
    expect(await column(run.out, "is_long_tail", job)).toEqual(expected);
    expect(await column(run.out, "is_straggler", job)).toEqual(expected);
  });

  test("a duration is the sum of the attempts, and null without one", async () => {
    expect(await column(run.out, "duration_s", 5)).toEqual([350, null]);
    expect(await column(run.out, "attempts", 5)).toEqual([3, 0]);
  });

  test("an attempt from before the window counts from the window's start", async () => {
    expect(await column(run.out, "duration_s", 6)).toEqual([1400]);
  });
});

describe("resource hunger", () => {
  test("needs both CPU and length above the job's means", async () => {
    expect(await column(run.out, "length_s", 10)).toEqual([300, 100, 300, 100, null]);
    expect(await column(run.out, "round(cpu_mean, 12)", 10)).toEqual([0.5, 0.5, 0.1, 0.1, null]);
    expect(await column(run.out, "is_resource_hungry", 10)).toEqual([true, false, false, false, null]);
    expect(await column(run.out, "is_straggler", 10)).toEqual([true, false, false, false, false]);
  });

  test("ties are not above the mean", async () => {
    expect(await column(run.out, "is_resource_hungry", 11)).toEqual(Array(100).fill(false));
    expect(await column(run.out, "is_resource_hungry", 12)).toEqual([false, false]);
  });
});

describe("complete jobs", () => {
  test.each([6, 7, 8, 9])("job %i is incomplete, so it has no labels", async (job) => {
    const sql = `SELECT DISTINCT is_long_tail, is_resource_hungry, is_straggler, labelled_at FROM task_labels WHERE job_id = ${job}`;
    expect(await values(run.out, sql)).toEqual([[null, null, null, null]]);
  });

  test("labels settle ten minutes after the job, or when its usage ends", async () => {
    expect(await column(run.out, "labelled_at", 4)).toEqual(["2011-05-01T23:25:00.000Z"]);
    expect(await column(run.out, "labelled_at", 12)).toEqual(Array(2).fill("2011-05-01T23:23:20.000Z"));
  });

  test("without job events and usage, the tasks alone decide, and the run says so", async () => {
    const tasksOnly = writeTrace(CASES.filter((row) => row.table === "task_events"));
    const { out, stderr } = await runPipeline("google-2011", tasksOnly, { select: TABLES });
    expect((await values(out, "SELECT job_id FROM jobs WHERE NOT is_complete")).flat()).toEqual([
      6, 7, 8, 999999,
    ]);
    expect(await values(out, "SELECT DISTINCT is_resource_hungry, length_s FROM task_labels")).toEqual([
      [null, null],
    ]);
    expect(await column(out, "is_straggler", 1)).toEqual([false, false, false, true]);
    expect(stderr).toContain("no task_usage: is_resource_hungry is null");
    expect(stderr).toContain("no job_events");
  });

  test("a job that crosses a missing part stays unlabelled", async () => {
    const jobs = [finishedJob(1, 1000, [10]), finishedJob(2, 1000, [10, 2500]), finishedJob(3, 3100, [10])];
    const holed = writeTrace([...jobs.flat(), coverUntil(1900)], { cuts: [2000, 3000] });
    rmSync(partPath(holed, "task_events", 1));
    writeTrace([usage(1000, 1010, 1, 0, 0.1)], { folder: holed });
    const { out, stderr } = await runPipeline("google-2011", holed, {
      select: "+jobs",
      set: { "labels.count_usage": false },
    });
    expect((await values(out, "SELECT job_id FROM jobs WHERE is_complete")).flat()).toEqual([1, 3]);
    expect(stderr).toContain("task_events: part 1 is missing");
    expect(stderr).toContain("task_usage: parts 1 to 2 are missing");
  });
});

describe("settings", () => {
  test.each([
    [{ "labels.centre": "median" }, 13, [false, false, false, true, true]],
    // The p90 of job 13 is 66.4 s, and 100 s is 1.506 times that.
    [{ "labels.centre": "p90" }, 13, [false, false, false, false, true]],
    [{ "labels.centre": "p90", "labels.multiplier": 1.51 }, 13, Array(5).fill(false)],
    [{ "labels.multiplier": 2.5 }, 1, Array(4).fill(false)],
    [{ "labels.min_peers": 5 }, 1, Array(4).fill(false)],
    [{ "labels.min_peers": 5 }, 10, Array(5).fill(false)],
    [{ "labels.count_memory": true }, 10, [true, false, true, false, false]],
  ])("%o on job %i", async (set, job, expected) => {
    await runPipeline("google-2011", source, { out: run.out, select: "task_labels", set });
    expect(await column(run.out, "is_straggler", job)).toEqual(expected);
  });

  test("the settling delay", async () => {
    await runPipeline("google-2011", source, {
      out: run.out,
      select: "task_labels",
      set: { "labels.settle_s": 0 },
    });
    expect(await column(run.out, "labelled_at", 4)).toEqual(["2011-05-01T23:15:00.000Z"]);
  });
});

describe("profiles", () => {
  test("jobs", async () => {
    expect((await rows(run.out, "FROM jobs WHERE job_id = 1"))[0]).toMatchObject({
      owner: "ana",
      name: "job-1",
      tasks: 4,
      stragglers: 1,
      duration_mean_s: 20,
      long_tail_threshold_s: 30,
      submits: 4,
      cpu_requested: 2,
      memory_requested: 1,
      straggler_cpu_requested: 0.5,
    });
    expect(await values(run.out, "SELECT tasks, is_complete FROM jobs WHERE job_id = 14")).toEqual([
      [0, true],
    ]);
  });

  test("users", async () => {
    const sql = "SELECT jobs, tasks, stragglers, cpu_requested FROM users WHERE owner = 'bo'";
    expect(await values(run.out, sql)).toEqual([[1, 5, 1, 2.5]]);
  });

  test("machines", async () => {
    const sql = "SELECT machine_id, cpu_capacity, is_available FROM machines";
    expect(await values(run.out, sql)).toEqual([
      ["5", 1, true],
      ["6", 0.5, false],
    ]);
  });
});

test("rows that are left out are counted", () => {
  expect(run.stderr).toContain("task_events: rows without an id, left out of labels: 1.");
  expect(run.stderr).toContain("task_usage: rows that end before they start, left out: 1.");
});

test("where the parts are cut changes no label", async () => {
  const labelsOf = async (cuts) => {
    const { out } = await runPipeline("google-2011", writeTrace(CASES, { cuts }), { select: "+jobs" });
    const { task_labels, jobs } = tableDigests(out);
    return { task_labels, jobs };
  };
  const whole = await labelsOf([]);
  const cuts = fc.uniqueArray(fc.integer({ min: 990, max: 2200 }), { minLength: 2, maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(cuts, async (times) => void expect(await labelsOf(times)).toEqual(whole)),
    { seed: 2011, numRuns: propertyRuns(2), examples: [[[1050, 1950, 2050, 2120]]], endOnFailure: true },
  );
});
