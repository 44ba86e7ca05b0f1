// One made-up cluster, whose partitions are idle, full, overcommitted and about to be drained.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { seededRandom } from "../../src/random.js";
import { expectDescribed } from "../support/catalogue.js";
import { dumpOf, HOUR } from "../support/load.js";
import { range } from "../support/nights.js";
import {
  pipelineFile,
  rows,
  runCommand,
  runPipeline,
  sets,
  tempFolder,
  tracecast,
  values,
} from "../support/tracecast.js";
import { writeFiles } from "../support/workload.js";

/** Each hour a job of so many cores is submitted, waits so many hours, and runs for one. */
const PARTITIONS = { idle: [5, 0], full: [90, 3], over: [120, 0], drained: [60, 0] };
const HOURS = 12 * 24 + 10;
const jobs = range(0, HOURS).flatMap((hour) =>
  Object.entries(PARTITIONS).map(([Partition, [ReqCPUS, wait]], index) => {
    const [Submit, Start] = [hour * HOUR, (hour + wait) * HOUR];
    return {
      JobID: 4 * hour + index + 1,
      User: "ana",
      Partition,
      State: "COMPLETED",
      Submit,
      Start,
      End: Start + HOUR,
      ReqCPUS,
    };
  }),
);
const source = writeFiles({ dump: dumpOf(jobs) });
const sizes = [
  { cpu: 200 },
  { cpu: 400, from: "2026-03-10" },
  ...Object.keys(PARTITIONS).map((partition) => ({ partition, cpu: 100 })),
  { partition: "drained", cpu: 64, from: "2026-03-19" },
  { partition: "misspelt", cpu: 1 },
];
const SET = { "network.epochs": 1, "backtest.buckets": 60, "capacity.installed": JSON.stringify(sizes) };

let run;
beforeAll(async () => {
  run = await runCommand("slurm", source, { set: SET });
});

test("each gets its status, and its queue, waits and levels beside that", async () => {
  const columns =
    "group_name, installed, held_now, queued_now, utilisation, wait_p95_s, status, is_overcommitted, full_on::VARCHAR";
  expect(await values(run.out, `SELECT ${columns} FROM outlook`)).toEqual([
    ["all", 400, 275, 270, 0.6875, 3 * HOUR, "enough", false, null],
    ["drained", 100, 60, 0, 0.6, 0, "filling", false, "2026-03-19"],
    ["full", 100, 90, 270, 0.9, 3 * HOUR, "full", false, null],
    ["idle", 100, 5, 0, 0.05, 0, "enough", false, null],
    ["over", 100, 120, 0, 1.2, 0, "full", true, null],
  ]);
  for (const { held_now, level_day, level_week, short_share } of await rows(run.out, "FROM outlook"))
    expect([level_day, level_week, short_share]).toEqual([
      expect.closeTo(held_now, 1),
      expect.closeTo(held_now, 1),
      0,
    ]);
  await expectDescribed(run.out);
});

test("the console says so in words, then what is wrong with the data, then where the report is", () => {
  expect(run.stdout).toContain(
    "CPU, in cores: enough.\n  Over the last 7 days, jobs held 275 of 400 on average",
  );
  expect(run.stdout).toContain("Plan for 275 in the busiest hour of Tue 17 Mar");
  expect(run.stdout).toMatch(/partition over .* 120% +full, and overcommitted\n/);
  expect(run.stdout).toMatch(/partition drained .* filling, and expected to be full by Thu 19 Mar\n/);
  expect(run.stdout.trimEnd()).toMatch(/\nReport: .*report\.html$/);
  expect(run.stderr).toContain("capacity.installed gives a size for cpu in the partition misspelt");
  expect(run.stdout + run.stderr).not.toMatch(/not built yet|provision/);
  expect(readFileSync(join(run.out, "report.html"), "utf8")).toContain(
    "jobs held 275 of 400 cores on average",
  );
});

test("a full cluster is said to hide its demand, and one without a size is told the setting", async () => {
  const again = (size) =>
    runCommand("slurm", source, { out: run.out, set: { ...SET, "capacity.installed": size } });
  const full = await again("{cpu: 300}");
  expect(full.stdout).toContain("CPU, in cores: full.");
  expect(full.stdout).toContain("hides its demand in the queue: another 270 were waiting");
  expect((await again("[]")).stdout).toContain("set capacity.installed");
  expect(await values(run.out, "SELECT DISTINCT installed, utilisation, status FROM outlook")).toEqual([
    [null, null, null],
  ]);
});

test("capacity has levels of what is held and of nothing else", async () => {
  const sql = "SELECT DISTINCT measure FROM capacity JOIN series_index USING (unique_id)";
  expect(await values(run.out, sql)).toEqual([["held"]]);
  const level = "SELECT max(level) FROM capacity WHERE unique_id = 'cpu_held_hourly/partition=full'";
  expect(await values(run.out, level)).toEqual([[expect.closeTo(90, 1)]]);
});

test("saved models give the same outlook, but for the backtest's figures", async () => {
  const out = tempFolder();
  await runPipeline("slurm", source, { out, models: run.out, set: { ...SET, "capacity.installed": "[]" } });
  const outlook = (folder) =>
    rows(folder, "SELECT * EXCLUDE (short_share, short_share_week, tested_days) FROM outlook");
  expect(await outlook(out)).toEqual(await outlook(run.out));
});

test("a new group that saved models cannot forecast leaves the others' means as they are", async () => {
  const added = jobs.slice(-400).map((job) => ({ ...job, JobID: job.JobID + 1e6, Partition: "new" }));
  const options = { models: run.out, select: "+forecasts", set: SET };
  const { out } = await runPipeline("slurm", writeFiles({ dump: dumpOf([...jobs, ...added]) }), options);
  const sql =
    "SELECT max(mean) FROM forecasts WHERE unique_id = 'cpu_held_hourly/partition=idle' AND model = 'auto'";
  expect(await values(out, sql)).toEqual([[expect.closeTo(5, 1)]]);
});

test("a stalled cluster without forecasts shows its oldest wait, its use over all hours, and a planned cut", async () => {
  const job = (hour) => ({
    JobID: hour + 1,
    Submit: hour * HOUR,
    Start: hour * HOUR,
    End: (hour + 1) * HOUR,
    ReqCPUS: 10,
    TotalCPU: "05:00:00",
  });
  const stalled = range(0, 49).map((hour) => ({
    ...job(hour),
    ...(hour > 24 && { Start: null, End: null }),
  }));
  const set = {
    "network.epochs": 1,
    "forecast.horizon": 2,
    "load.forecast": false,
    "capacity.installed": "[{cpu: 100}, {cpu: 4, from: 2026-03-09}]",
  };
  const { out } = await runPipeline("slurm", writeFiles({ dump: dumpOf(stalled) }), {
    set,
    select: "+outlook",
  });
  expect(
    await values(
      out,
      "SELECT used_mean / held_mean, queued_now, queued_longest_s / 3600, status, full_on::VARCHAR FROM outlook",
    ),
  ).toEqual([[expect.closeTo(0.5, 9), 240, 23, "filling", "2026-03-09"]]);
});

test.each([
  ["{cores: 8}", "capacity.installed"],
  ["[{cpu: 8}, {cpu: 9}]", "two entries give the size of one resource"],
  ["{cpu: 8, partition: a, qos: b}", "one group at most"],
])("capacity.installed=%s is refused", async (size, message) => {
  const { code, stderr } = await tracecast([
    "status",
    pipelineFile("slurm"),
    "--source",
    source,
    ...sets({ "capacity.installed": size }),
  ]);
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
});

test("synthetic growth is full on its day, between the early and the late date, and a load test moves neither those nor the level", async () => {
  const random = seededRandom("growth");
  const grown = range(0, 42 * 24 + 1).map((hour) => ({
    JobID: hour + 1,
    Submit: hour * HOUR,
    Start: hour * HOUR,
    End: (hour + 1) * HOUR,
    ReqCPUS:
      Math.round(300 + (10 * hour) / 24 + 40 * (random() - 0.5)) +
      (hour >= 30 * 24 && hour < 31 * 24 ? 5000 : 0),
  }));
  const set = {
    "network.epochs": 1,
    "forecast.effort": "fast",
    "backtest.buckets": 48,
    "capacity.installed": "{cpu: 1000}",
    "forecast.events": join(writeFiles({ "e.csv": "name,start\nload test,2026-04-03\n" }), "e.csv"),
  };
  const { out } = await runPipeline("slurm", writeFiles({ dump: dumpOf(grown) }), {
    set,
    select: "+outlook",
  });
  // The seven days up to the 58th after 4 March are the first whose mean is 850.
  const [[early, expected, late, level]] = await values(
    out,
    "SELECT full_on_early - DATE '2026-03-04', full_on - DATE '2026-03-04', full_on_late - DATE '2026-03-04', level_day FROM outlook",
  );
  expect(expected).toBeCloseTo(58, -0.5);
  expect([early <= 58, 58 <= late, late - early < 10]).toEqual([true, true, true]);
  expect(level).toSatisfy((cores) => cores > 730 && cores < 850);
});
