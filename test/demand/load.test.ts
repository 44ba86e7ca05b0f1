import { describe, expect, test } from "vitest";
import {
  coverUntil,
  EVICT,
  FINISH,
  machineEvent,
  SCHEDULE,
  SUBMIT,
  taskEvent,
  usage,
  writeTrace,
} from "../support/google-trace.js";
import { dumpOf, HOUR, LOAD_TABLES, tableOf } from "../support/load.js";
import { rows, runPipeline, values } from "../support/tracecast.js";
import { linesOf, writeFiles } from "../support/workload.js";

const run = (pipeline, files, { select = "+load_hourly", set = {} } = {}) =>
  runPipeline(pipeline, writeFiles(files), { select, set });
const hours = (out, columns, resource = "cpu") =>
  values(
    out,
    `SELECT ${columns} FROM load_hourly WHERE group_by = 'all' AND resource = '${resource}' ORDER BY bucket_start`,
  );
const near = (value) => expect.closeTo(value, 6);

describe("a Slurm dump", () => {
  const job = (JobID, more) => ({
    JobID,
    User: "ana",
    Account: "lab",
    Partition: "cpu",
    State: "COMPLETED",
    Submit: 0,
    Eligible: 0,
    Start: 0,
    End: HOUR,
    Elapsed: "01:00:00",
    Timelimit: "UNLIMITED",
    ReqCPUS: 4,
    ReqTRES: "cpu=4,mem=8G,node=1",
    AllocTRES: "cpu=4,mem=8G,node=1",
    TotalCPU: "",
    NTasks: "",
    MaxRSS: "",
    TRESUsageInTot: "",
    ...more,
  });
  const step = (id, NTasks, MaxRSS, TRESUsageInTot = "") => job(id, { NTasks, MaxRSS, TRESUsageInTot });
  const dump = dumpOf([
    // It has a node to itself, and waits an hour for another job and then half an hour for that node.
    job(1, {
      Partition: "gpu",
      Eligible: HOUR,
      Start: 1.5 * HOUR,
      End: 2.5 * HOUR,
      AllocTRES: "cpu=32,mem=64G,gres/gpu=4,node=1",
      TotalCPU: "08:00:00",
      State: "TIMEOUT",
      Timelimit: "01:00:00",
    }),
    step("1.batch", 1, "10M", "mem=10M"),
    step("1.0", 16, "1G", "cpu=07:00:00,mem=16G"),
    // It is suspended for three of its four hours.
    job(2, { User: "bo", End: 4 * HOUR, TotalCPU: "03:00:00", Timelimit: "04:00:00" }),
    step("2.batch", "", "2G"),
    job(3, { User: "bo", Account: "", State: "FAILED", TotalCPU: "2-00:00:00" }),
    step("3.0", 4, "1G"),
    job(4, {
      State: "CANCELLED by 7",
      Partition: "cpu,gpu",
      Start: null,
      End: HOUR / 2,
      Elapsed: "00:00:00",
      AllocTRES: "",
    }),
    job(5, {
      State: "PENDING",
      Submit: 3 * HOUR,
      Eligible: null,
      Start: null,
      End: null,
      Elapsed: "00:00:00",
      AllocTRES: "",
    }),
  ]);

  test("gives load at what jobs were given, waits from when they were eligible, and waste as seff has it", async () => {
    const { out, stderr } = await run("slurm", { dump }, { select: LOAD_TABLES });
    expect(await hours(out, "held, held_peak, queued, used, is_complete")).toEqual([
      [5, 8, 2, 0.75, false],
      [17, 36, 2, 4.75, true],
      [17, 36, 0, 4.75, true],
      [1, 4, 0, 0.75, false],
      [0, 0, 0, null, false],
    ]);
    expect(await values(out, "SELECT resource, held FROM load_daily WHERE group_by = 'all'")).toEqual([
      ["cpu", near(40 / 24)],
      ["gpu", near(4 / 24)],
      ["memory", near(80 / 24)],
      ["nodes", near(3 / 24)],
    ]);
    expect(
      await values(
        out,
        "SELECT group_name, 24 * queued FROM load_daily WHERE resource = 'cpu' AND group_by = 'partition'",
      ),
    ).toEqual([
      ["cpu", 0],
      ["cpu,gpu", near(2)],
      ["gpu", near(2)],
    ]);
    expect(
      await values(
        out,
        "SELECT job_size, attempts, wait_mean_s, wait_median_s, wait_p95_s FROM waits WHERE group_by = 'all'",
      ),
    ).toEqual([
      ["all", 3, 600, 0, near(1620)],
      ["up to 4", 3, 600, 0, near(1620)],
    ]);
    const waste =
      "cpu_held_h, cpu_efficiency, memory_efficiency, cpu_failed_h, cpu_timed_out_h, gpu_lost_h, limit_share";
    expect(await values(out, `SELECT ${waste} FROM waste_by_job WHERE job_id < '5'`)).toEqual([
      [32, 0.25, 0.25, 0, 32, 4, 1],
      [4, 0.75, 0.25, 0, 0, 0, 0.25],
      [4, null, null, 4, 0, 0, null],
      [0, null, null, 0, 0, 0, null],
    ]);
    expect(await values(out, "SELECT owner, jobs, cpu_held_h, cpu_efficiency FROM waste_by_owner")).toEqual([
      ["ana", 3, 32, 0.25],
      ["bo", 2, 8, 0.75],
    ]);
    expect(await values(out, "SELECT account, cpu_held_h FROM waste_by_account")).toEqual([
      ["lab", 36],
      [null, 4],
    ]);
    expect(stderr).toContain("TotalCPU is over ten times the time held, so that their use is unknown: 1.");
    expect(stderr).not.toContain("More columns");
  });

  test("holds a job that is suspended now only for the time that it has run, and a pending one not at all", async () => {
    const open = { End: null, AllocTRES: "" };
    const dump = dumpOf([
      job(1, { ...open, State: "SUSPENDED" }),
      job(2, { ...open, State: "PENDING", Submit: 2 * HOUR, Eligible: 2 * HOUR, Start: 2.5 * HOUR }),
      job(3, { ...open, State: "PENDING", Submit: 3 * HOUR, Eligible: 3 * HOUR, Start: null }),
    ]);
    const { out } = await run("slurm", { dump });
    expect(await hours(out, "held, queued")).toEqual([
      [4, 0],
      [0, 0],
      [0, 4],
      [0, 0],
    ]);
  });

  test("that no longer shows a running job ends it with the last that did", async () => {
    const brief = (JobID, Submit, End) => ({
      JobID,
      State: End ? "COMPLETED" : "RUNNING",
      Submit,
      Start: Submit,
      End,
      ReqCPUS: JobID,
    });
    const first = dumpOf([brief(1, 0, null), brief(2, 0, null), brief(4, 2 * HOUR, 2 * HOUR)]);
    const second = dumpOf([brief(2, 0, null), brief(8, 5 * HOUR, null)]);
    const { out, stderr } = await run(
      "slurm",
      { first, second },
      { select: ["+load_hourly", "+task_labels"] },
    );
    expect(await hours(out, "held, is_approximate")).toEqual([
      ...Array(2).fill([3, true]),
      ...Array(3).fill([2, false]),
      [0, false],
    ]);
    expect(await values(out, "SELECT is_straggler FROM task_labels WHERE job_id = '1'")).toEqual([[null]]);
    expect(stderr).toContain(
      "later dumps do not show, taken to end with the last that did: 1, such as job 1.",
    );
    expect(stderr).toMatch(/More columns .*AllocTRES \(what jobs were given\).*Timelimit/);
  });
});

test("an SWF log's unknown waits are no zeros, and its header gives the size", async () => {
  const line = (id, submit, run, asked, given) => [
    id,
    submit,
    -1,
    run,
    given,
    -1,
    -1,
    asked,
    -1,
    -1,
    1,
    1,
    1,
    -1,
    -1,
    -1,
    -1,
    -1,
  ];
  const text = `; UnixStartTime: 0\n; MaxProcs: 64\n${linesOf([line(1, 0, HOUR, 3, 4), line(2, HOUR, -1, 8, 8), line(3, 2 * HOUR, HOUR / 2, -1, 2)], " ")}`;
  const { out, stderr } = await run("swf", { "log.swf": text }, { select: ["+load_hourly", "+installed"] });
  expect(await hours(out, "held, queued, is_approximate")).toEqual([
    [4, null, true],
    [0, null, false],
    [1, null, true],
  ]);
  expect(await rows(out, "FROM waits")).toEqual([]);
  expect(await values(out, "SELECT resource, installed, source FROM installed")).toEqual([
    ["cpu", 64, "input"],
  ]);
  expect(stderr).toMatch(/so that load is approximate: 2\.\n.*add nothing to what is held: 1\./);
});

test("services that ran before a table begins are held from then, once, and are no requests", async () => {
  const task = (job, submit, end, gpu) => ({ job, task: 0, submit, start: submit, end, cpu: 1, gpu });
  const files = {
    "1.csv": tableOf([task("old", null, null, 100), task("a", 0, null, 10), task("b", HOUR, HOUR, 0)]),
    "2.csv": tableOf([
      task("old", null, null, 100),
      task("a", null, 3 * HOUR, 10),
      task("c", 2 * HOUR, null, 1),
      task("d", 4 * HOUR, null, 0),
    ]),
  };
  const { out } = await run("tasks", files, { select: ["+load_hourly", "+requests_hourly"] });
  expect((await hours(out, "held", "gpu")).flat()).toEqual([110, 110, 111, 101, 0]);
  expect(await values(out, "SELECT sum(submits), sum(gpu) FROM requests_hourly")).toEqual([[4, 11]]);
});

test("a row of totals is no such service, and limits are spelled as the table's other numbers", async () => {
  const table =
    "job;submit;start;end;cpu;limit_s\na;2026-03-04 00:00;2026-03-04 00:00;;2,5;7.200\nTotal;;;;2,5;7.200\n";
  await expect(run("tasks", { "t.csv": table })).rejects.toThrow("line 3");
  const { out } = await run(
    "tasks",
    { "t.csv": table },
    { select: "+attempts", set: { "source.max_reject_share": 0.5 } },
  );
  expect(await values(out, "SELECT cpu, limit_s FROM attempts")).toEqual([[2.5, 7200]]);
});

test("Google's trace gives load at the scheduled request, sampled use, the cell's size and what stragglers cost", async () => {
  const attempt = (task, start, end, ending = FINISH) => [
    taskEvent(600, 1, task, SUBMIT, { cpu: 0.125 }),
    taskEvent(start, 1, task, SCHEDULE, { cpu: 0.25 }),
    taskEvent(end, 1, task, ending),
  ];
  const events = [
    ...[0, 1, 2].flatMap((task) => attempt(task, 600, 1500)),
    ...attempt(3, 1500, 6000),
    taskEvent(0, 2, 0, SUBMIT),
    taskEvent(0, 2, 0, SCHEDULE),
    taskEvent(2400, 2, 0, EVICT),
    usage(1500, 5100, 1, 3, 0.1),
    machineEvent(0, 1, 0, 1),
    machineEvent(0, 2, 0, 0.5),
    machineEvent(3000, 2, 1, 0.5),
    coverUntil(600 + 2 * HOUR),
  ];
  const { out } = await runPipeline("google-2011", writeTrace(events), {
    select: ["+load_hourly", "+waste_by_job", "+installed"],
  });
  expect(await hours(out, "held, held_peak, queued, used")).toEqual([
    [0.625, 1.25, 0.03125, near(0.075)],
    [0.125, 0.25, 0, near(0.025)],
    [0, 0, 0, null],
  ]);
  expect((await values(out, "SELECT installed FROM installed WHERE resource = 'cpu'")).flat()).toEqual([
    1.5, 1,
  ]);
  expect(await values(out, "SELECT attempts, wait_mean_s FROM waits WHERE job_size = 'all'")).toEqual([
    [4, 225],
  ]);
  // The mean duration is 1,800 s, so the fourth task runs 1,800 s past the threshold.
  const cost = "straggler_h, straggler_cpu_h, straggler_delay_s, cpu_efficiency, cpu_evicted_h";
  expect(await values(out, `SELECT ${cost} FROM waste_by_job WHERE job_id < 3`)).toEqual([
    [0.5, 0.125, 1800, near(0.4), 0],
    [null, null, null, null, 0.25],
  ]);
});

test("too many groups are refused before any table is made of them", async () => {
  const tasks = Array.from({ length: 600 }, (_, job) => ({
    job,
    submit: job * 100 * HOUR,
    start: job * 100 * HOUR,
    end: (job * 100 + 1) * HOUR,
    cpu: 1,
  }));
  await expect(
    run("tasks", { "t.csv": tableOf(tasks) }, { set: { "load.group_by": "[job_id]" } }),
  ).rejects.toMatchObject({
    exitCode: 3,
    message: expect.stringContaining("The limit is 30 million"),
  });
});
