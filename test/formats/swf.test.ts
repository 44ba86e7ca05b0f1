import { expect, test } from "vitest";
import { loadPipeline } from "#dist/pipeline/load-pipeline.js";
import { badInput, ingested } from "../support/ingested.js";
import { pipelineFile, runPipeline, values } from "../support/tracecast.js";
import { writeFiles } from "../support/workload.js";

// 23:00 on 1 July in Stockholm.
const HEADER = "; UnixStartTime: 1782939600\n; TimeZone: 3600\n; TimeZoneString: Europe/Stockholm\n";
const line = ({
  job = 1,
  submit = 0,
  run = 100,
  given = 4,
  requested = 2,
  kb = -1,
  status = 1,
  user = 5,
  program = 3,
}) =>
  `  ${job}\t${submit} 10 ${run} ${given} 50 -1 ${requested} 600 ${kb} ${status} ${user} 1 ${program} -1 -1 -1 -1\n`;
const logOf = (jobs, header = HEADER) => writeFiles({ "log.swf": header + jobs.map(line).join("") });

test("unknown values, cancelled jobs and partial executions", async () => {
  const source = logOf([
    { job: 1, kb: 2 ** 20 },
    { job: 1, submit: -1, status: 2 },
    { job: 1, submit: -1, status: 3 },
    { job: 2, requested: -1 },
    { job: 3, run: 0, status: 5 },
    { job: 4, run: -1, given: -1, requested: -1, status: -1 },
    { job: 5, requested: 0 },
  ]);
  const { rows } = await ingested(
    "swf",
    "ingest_swf",
    source,
    "SELECT task, cpu, memory, duration_us / 1e6, cpu_used FROM listed_attempts",
  );
  expect(rows).toEqual([
    ["1", 2, 2, 100, 2],
    ["2", 4, null, 100, 2],
    ["3", 2, null, null, null],
    ["4", null, null, null, null],
    ["5", 4, null, 100, 2],
  ]);
});

test("peers are a local day's jobs, and their labels wait for that day's end", async () => {
  const source = logOf([
    { job: 1 },
    { job: 2 },
    { job: 3, run: 900 },
    { job: 4, submit: 3600 },
    { job: 5, program: -1 },
  ]);
  const { out } = await runPipeline("swf", source, { select: "+jobs" });
  expect(
    await values(
      out,
      "SELECT job_id, tasks, stragglers, labelled_at FROM jobs ORDER BY job_id LIKE '%/%', job_id",
    ),
  ).toEqual([
    ["2026-07-01, user 5, executable 3", 3, 1, "2026-07-01T22:10:00.000Z"],
    ["2026-07-02, user 5, executable 3", 1, 0, "2026-07-02T22:10:00.000Z"],
    ["1782939600/5", 1, 0, "2026-07-01T21:11:50.000Z"],
  ]);
});

test("the header gives the time zone, unless the pipeline does", () => {
  const zoneOf = (set) => loadPipeline(pipelineFile("swf"), { source: logOf([{}]), set }).settings.time_zone;
  expect([zoneOf([]), zoneOf(["time_zone=UTC"])]).toEqual(["Europe/Stockholm", "UTC"]);
});

test("a log without a start time says how it is dated, and a setting dates it", async () => {
  const read = (set) =>
    ingested(
      "swf",
      "ingest_swf",
      logOf([{ submit: 60 }], "\ufeff"),
      "SELECT make_timestamp(submit_us) FROM listed_attempts",
      set,
    );
  expect(await read()).toEqual({
    rows: [["1970-01-01T00:01:00.000Z"]],
    notices: expect.stringContaining("source.origin"),
  });
  expect((await read({ "source.origin": "2026-03-04T10:00:00+02:00" })).rows).toEqual([
    ["2026-03-04T08:01:00.000Z"],
  ]);
});

test.each([
  ["1 2 3\n", /line 4: the row has 3 fields/],
  [line({ run: "1,5" }), /line 4: field 4 is not a number/],
  [line({ submit: -1 }), /line 4: the submit time is unknown/],
  ["; UnixStartTime: 5\n", /holds several logs/],
])("%j is refused with its cause", async (text, message) => {
  await expect(ingested("swf", "ingest_swf", logOf([], HEADER + text), "SELECT 1")).rejects.toMatchObject(
    badInput(message),
  );
});

test("a job that has only its partial lines is their sum", async () => {
  const parts = [
    { status: 2 },
    { submit: -1, run: 50, status: 3 },
    { job: 2 },
    { job: 2, status: 2 },
    { job: 2, status: 3 },
  ];
  const sql = "SELECT task, duration_us / 1e6, (end_us - start_us) / 1e6, outcome FROM listed_attempts";
  expect((await ingested("swf", "ingest_swf", logOf(parts), sql)).rows).toEqual([
    ["1", 150, 160, "completed"],
    ["2", 100, 100, "completed"],
  ]);
});
