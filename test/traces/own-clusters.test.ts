import { expect, test } from "vitest";
import { readRows, withDatabase } from "#dist/tables/database.js";
import { publishedTables } from "#dist/tables/published.js";
import { runCommand, runPipeline, values } from "../support/tracecast.js";
import { tracePath } from "../support/traces.js";

const THREE_DAYS =
  "JobID,JobIDRaw,Cluster,Partition,QOS,Account,Group,GID,User,UID,Submit,Eligible,Start,End,Elapsed,ExitCode,State,NNodes,NCPUS,ReqCPUS,ReqMem,ReqTRES,AllocTRES,Timelimit,NodeList,JobName";
const WITH_STEPS =
  "State,JobID,ReqCPUS,ReqMem,ReqNodes,Constraints,Submit,Eligible,Start,Elapsed,Suspended,End,ExitCode,DerivedExitCode,AllocNodes,NCPUS,MaxDiskRead,MaxDiskWrite,MaxPages,MaxRSS,MaxVMSize,CPUTime,UserCPU,SystemCPU,TotalCPU";
const TOTALS = "SELECT sum(submits), sum(cpu) FROM requests_hourly";

const WASTE = ["+requests_hourly", "+load_hourly", "+waste_by_owner"];
const hourFrom = (start, columns) =>
  `SELECT ${columns} FROM load_hourly WHERE bucket_start = '${start}Z' AND resource = 'cpu' AND group_by = 'all'`;
/** The first row, to so many decimals. */
const rowOf = async (out, sql, decimals = 1) =>
  (await values(out, sql))[0].map((value) => Number(Number(value).toFixed(decimals)));

// The expected values were computed without tracecast.

test("three days of Slurm", async () => {
  const { out } = await runPipeline("slurm", tracePath("slurm", "three-days.txt.gz"), {
    select: WASTE,
    set: { "source.columns": THREE_DAYS },
  });
  expect(await values(out, TOTALS)).toEqual([[4285, 34_933]]);
  const sums =
    "SELECT sum(cpu_held_h), sum(cpu_timed_out_h), sum(cpu_failed_h), sum(gpu_held_h) FROM waste_by_owner";
  expect(await rowOf(out, sums)).toEqual([11_768, 7680.5, 127.7, 506.9]);
  expect(await rowOf(out, hourFrom("2016-12-31 12:00", "held, held_peak"), 3)).toEqual([83.871, 84]);
});

test("a Slurm dump with steps", async () => {
  const { out } = await runPipeline("slurm", tracePath("slurm", "with-steps.txt"), {
    select: "+requests_hourly",
    set: { "source.columns": WITH_STEPS },
  });
  expect(await values(out, TOTALS)).toEqual([[483, 483]]);
});

test("HPC2N's use, and igru_sd's parts, which stay near what came", async () => {
  const set = {
    "source.peers": "[user, processors]",
    "forecast.resources": "[cpu]",
    "load.forecast": false,
    "network.epochs": 50,
  };
  const { out } = await runCommand("swf", tracePath("swf", "hpc2n-head.swf"), {
    select: ["+backtests", "+waste_by_job"],
    set,
  });
  expect(await values(out, TOTALS)).toEqual([[3170, 62_836]]);
  expect(await rowOf(out, "SELECT sum(cpu_used_h), sum(cpu_measured_h) FROM waste_by_job")).toEqual([
    137_397.1, 139_840.3,
  ]);
  const parts =
    "SELECT sum(yhat) / sum(y) BETWEEN 0.7 AND 1.3 FROM backtests WHERE model = 'igru_sd' AND unique_id LIKE 'cpu_hourly/%' GROUP BY unique_id";
  expect(await values(out, parts)).toEqual([[true], [true]]);
});

test("KTH's 340 days run through to an outlook", async () => {
  const set = { "network.epochs": 1, "forecast.horizon": 48, "forecast.from": "1997-06-01" };
  const { out, stdout } = await runCommand("swf", tracePath("swf", "KTH-SP2.swf.gz"), { set });
  expect(await values(out, TOTALS)).toEqual([[28_489, 218_234]]);
  expect(await rowOf(out, "SELECT sum(held), sum(queued) FROM load_hourly")).toEqual([
    562_394.1, 2_810_513.5,
  ]);
  expect(
    await rowOf(out, "SELECT sum(attempts * wait_mean_s) / sum(attempts) FROM waits WHERE job_size = 'all'"),
  ).toEqual([15_390.4]);
  expect(await rowOf(out, hourFrom("1997-03-04 10:00", "held, held_peak, queued"), 4)).toEqual([
    50.3553, 91, 500.7625,
  ]);
  expect(
    await rowOf(
      out,
      "SELECT owner, cpu_held_h, sum(cpu_failed_h) OVER () FROM waste_by_owner ORDER BY cpu_held_h DESC",
    ),
  ).toEqual([6, 49_650.9, 250_105.5]);

  expect(stdout).toContain("(Europe/Stockholm)");
  expect(await values(out, "SELECT installed, status, level_day BETWEEN 90 AND 105 FROM outlook")).toEqual([
    [100, "enough", true],
  ]);
  expect(
    await values(
      out,
      "SELECT count(level), count(short_share) FROM capacity WHERE unique_id = 'cpu_held_hourly'",
    ),
  ).toEqual([[48, 48]]);
});

test("Bitbrains' raw files agree with the same VMs in its table", async () => {
  const usageOf = async (source, set) =>
    publishedTables(
      (await runPipeline("machines", tracePath("bitbrains", source), { select: "+machine_usage", set })).out,
    ).machine_usage;
  const views = {
    files: await usageOf("raw"),
    rounded: await usageOf("bitbrains-2013-07.parquet", { "machines.ids": "[vm5, vm10, vm15, vm20, vm25]" }),
  };
  const [found] = await withDatabase({ views }, (db) =>
    readRows(
      db,
      `SELECT count(*)::INTEGER AS buckets, max(abs(a.cpu - b.cpu)) AS cpu, max(abs(a.memory - b.memory)) AS memory,
         max(abs(a.disk - b.disk)) AS disk,
         count(*) FILTER (a.cpu IS NULL OR b.cpu IS NULL OR (a.memory IS NULL) <> (b.memory IS NULL))::INTEGER AS unmatched
       FROM files AS a FULL JOIN rounded AS b ON 'vm' || a.machine_id = b.machine_id AND a.bucket_start = b.bucket_start`,
    ),
  );
  expect(found).toMatchObject({ buckets: 41_642, unmatched: 0 });
  // The table keeps four decimals of the fractions and one of disk.
  expect(Math.max(found.cpu, found.memory, found.disk / 1000)).toBeLessThan(5.1e-5);
});

test.each([
  ["azure", 100, 800_400],
  ["prometheus", 11, 15_851],
])("the %s file gives each machine's usage", async (folder, machines, buckets) => {
  const { out } = await runPipeline("machines", tracePath(folder), { select: "+machine_usage" });
  expect(
    await values(out, "SELECT count(DISTINCT machine_id), count(coalesce(cpu, disk)) FROM machine_usage"),
  ).toEqual([[machines, buckets]]);
});
