import { beforeAll, expect, test } from "vitest";
import { finishedJob, writeTrace } from "../support/google-trace.js";
import { runPipeline, tempFolder, tracecast } from "../support/tracecast.js";

const SQL = "SELECT job_id, name, tasks, submitted_at, cpu_mean, 1.50 AS ratio FROM jobs";

let out;
const query = (...args) => tracecast(["query", ...args, "--out", out], { env: { TZ: "Asia/Tokyo" } });

beforeAll(async () => {
  const source = writeTrace(finishedJob(2n ** 53n + 1n, 600.5, [10], { name: 'say "hi"\x1b[2J' }));
  ({ out } = await runPipeline("google-2011", source, { select: "+jobs" }));
});

test("a table aligns its columns and disarms control characters", async () => {
  expect((await query(SQL)).stdout.split("\n")).toEqual([
    "          job_id  name             tasks  submitted_at              cpu_mean  ratio",
    "----------------  ---------------  -----  ------------------------  --------  -----",
    '9007199254740993  say "hi"\\x1b[2J      1  2011-05-01 23:00:00.5+00      NULL    1.5',
    "",
  ]);
});

test("CSV quotes what it has to", async () => {
  expect((await query(SQL, "--format", "csv")).stdout).toBe(
    'job_id,name,tasks,submitted_at,cpu_mean,ratio\n9007199254740993,"say ""hi""\x1b[2J",1,2011-05-01 23:00:00.5+00,,1.5\n',
  );
});

test("JSON has numbers, and text for an id that a double would change", async () => {
  expect(JSON.parse((await query(SQL, "--format", "json")).stdout)).toEqual([
    {
      job_id: "9007199254740993",
      name: 'say "hi"\x1b[2J',
      tasks: 1,
      submitted_at: "2011-05-01 23:00:00.5+00",
      cpu_mean: null,
      ratio: 1.5,
    },
  ]);
  expect(JSON.parse((await query("FROM range(5000)", "--format", "json")).stdout)).toHaveLength(5000);
  expect(JSON.parse((await query(`${SQL} WHERE false`, "--format", "json")).stdout)).toEqual([]);
});

test("a wrong query or folder exits 2", async () => {
  const wrong = await query("FROM job");
  expect([wrong.code, wrong.stderr]).toEqual([
    2,
    expect.stringContaining("Tables: attempts, coverage, jobs"),
  ]);
  const empty = await tracecast(["query", "SELECT 1", "--out", tempFolder()]);
  expect([empty.code, empty.stderr]).toEqual([2, expect.stringContaining("has no tables")]);
});
