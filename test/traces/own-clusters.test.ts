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

test.each([
  ["slurm", "three-days.txt.gz", { "source.columns": THREE_DAYS }, [4285, 34_933]],
  ["slurm", "with-steps.txt", { "source.columns": WITH_STEPS }, [483, 483]],
  ["swf", "hpc2n-head.swf", {}, [3170, 62_836]],
])("%s/%s gives the independent totals", async (format, name, set, totals) => {
  const { out } = await runPipeline(format, tracePath(format, name), { select: "+requests_hourly", set });
  expect(await values(out, TOTALS)).toEqual([totals]);
});

test("KTH's 340 days run through to a backtested capacity forecast", async () => {
  const { out, stdout } = await runCommand("swf", tracePath("swf", "KTH-SP2.swf.gz"), {
    set: { "network.epochs": 10 },
  });
  expect(await values(out, TOTALS)).toEqual([[28_489, 218_234]]);
  expect(stdout).toContain("(Europe/Stockholm)");
  expect(
    await values(out, "SELECT count(level), count(short_share) FROM capacity WHERE unique_id = 'cpu_hourly'"),
  ).toEqual([[192, 192]]);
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
  expect(await values(out, "SELECT count(DISTINCT machine_id), count(cpu) FROM machine_usage")).toEqual([
    [machines, buckets],
  ]);
});
