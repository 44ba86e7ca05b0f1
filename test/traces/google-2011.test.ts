import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { beforeAll, expect, test } from "vitest";
import { partPath } from "../support/google-trace.js";
import { runCommand, tempFolder, values } from "../support/tracecast.js";
import { tracePath } from "../support/traces.js";

// Parts 0 to 13 of the real trace. The expected values were computed without tracecast.
let out;
beforeAll(async () => {
  ({ out } = await runCommand("google-2011-short", tracePath("google-2011")));
});

test("labels", async () => {
  const sql = "SELECT count(*), count(is_straggler), count(*) FILTER (is_long_tail) FROM task_labels";
  expect(await values(out, sql)).toEqual([[614_019, 430_440, 11_453]]);
});

test.each(["requests_5min", "requests_hourly", "requests_daily"])("%s", async (table) => {
  expect(
    await values(out, `SELECT class, sum(submits), round(sum(cpu), 3) FROM ${table} GROUP BY 1 ORDER BY 1`),
  ).toEqual([
    ["non_straggler", 477_070, 16_919.119],
    ["straggler", 13_717, 771.267],
    ["unlabelled", 301_056, 9078.391],
  ]);
});

test("the first hour", async () => {
  const sql =
    "SELECT bucket_start, sum(submits), round(sum(cpu), 1) FROM requests_hourly GROUP BY 1 ORDER BY 1 LIMIT 1";
  expect(await values(out, sql)).toEqual([["2011-05-01T23:00:00.000Z", 45_825, 1179.8]]);
});

test("load, against the cell's machines", async () => {
  const sql =
    "SELECT round(held, 1), round(queued, 1) FROM load_hourly WHERE bucket_start = '2011-05-02 08:00Z' AND resource = 'cpu'";
  expect(await values(out, sql)).toEqual([[7611.6, 906.4]]);
  expect(await values(out, "SELECT status, is_overcommitted FROM outlook WHERE resource = 'cpu'")).toEqual([
    ["full", true],
  ]);
});

test("the fused engine forecasts both parts and their sum", async () => {
  expect(await values(out, "SELECT DISTINCT engine FROM models WHERE model = 'igru_sd'")).toEqual([
    ["fused"],
  ]);
  const sql =
    "SELECT count(DISTINCT unique_id), count(*), min(yhat) >= 0 FROM forecasts WHERE model = 'igru_sd'";
  expect(await values(out, sql)).toEqual([[6, 72, true]]);
});

test("real usage rows parse, and join their tasks", async () => {
  const head = tracePath("google-2011-task-usage-head.csv.gz");
  const source = tempFolder();
  for (const table of ["task_events", "job_events"])
    symlinkSync(tracePath("google-2011", table), join(source, table));
  mkdirSync(join(source, "task_usage"));
  symlinkSync(head, partPath(source, "task_usage", 0));
  await runCommand("google-2011-short", source, { out, select: "+task_labels" });

  const samples = gunzipSync(readFileSync(head))
    .toString()
    .trim()
    .split("\n")
    .map((line) => line.split(",").map(Number));
  const sum = (amountOf) => samples.reduce((total, sample) => total + amountOf(sample), 0);
  const sql = "SELECT count(length_s), sum(length_s), sum(cpu_mean * length_s) FROM task_labels";
  expect(await values(out, sql)).toEqual([
    [
      new Set(samples.map(([, , job, task]) => `${job}/${task}`)).size,
      sum(([start, end]) => (end - start) / 1e6),
      expect.closeTo(
        sum(([start, end, , , , cpu]) => (cpu * (end - start)) / 1e6),
        4,
      ),
    ],
  ]);
});
