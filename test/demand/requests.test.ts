import { rmSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import {
  AFTER_WINDOW,
  coverUntil,
  EVICT,
  finishedJob,
  HOUR,
  partPath,
  SUBMIT,
  taskEvent,
  writeTrace,
} from "../support/google-trace.js";
import { runCommand, runPipeline, tableDigests, values } from "../support/tracecast.js";

const EVENTS = [
  // The straggler's label settles at 02:38 UTC, in the fourth hour.
  ...finishedJob(1, 700, [10, 10, 10, 3 * HOUR + 1580]),
  taskEvent(0, 2, 0, SUBMIT),
  taskEvent(800, 2, 0, EVICT),
  taskEvent(800, 2, 0, SUBMIT, { cpu: "2.5e-01" }),
  taskEvent(600 + 2 * HOUR, 3, 0, SUBMIT, { cpu: "", memory: "" }),
  taskEvent(900 + 2 * HOUR, 3, 0, SUBMIT, { cpu: 1 }),
  taskEvent(AFTER_WINDOW, 4, 0, SUBMIT),
  coverUntil(600 + 5.5 * HOUR),
];
const TABLES = ["+requests_daily", "+request_profile", "+series"];

let source;
let out;
beforeAll(async () => {
  source = writeTrace(EVENTS);
  ({ out } = await runPipeline("google-2011", source, { select: TABLES }));
});

test("requests are counted by class when they are submitted", async () => {
  const sql = "SELECT hour(bucket_start), class, submits, cpu, memory FROM requests_hourly WHERE submits > 0";
  expect(await values(out, sql)).toEqual([
    [23, "non_straggler", 3, 1.5, 0.75],
    [23, "straggler", 1, 0.5, 0.25],
    [23, "unlabelled", 1, 0.25, 0.25],
    [1, "unlabelled", 2, 1, 0.25],
  ]);
});

test("a covered hour without requests is 0, and a partly covered one is incomplete", async () => {
  const sql =
    "SELECT sum(submits), bool_and(is_complete) FROM requests_hourly GROUP BY bucket_start ORDER BY bucket_start";
  expect(await values(out, sql)).toEqual([
    [5, true],
    [0, true],
    [2, true],
    [0, true],
    [0, true],
    [0, false],
  ]);
});

test("days and the profile follow the pipeline's time zone", async () => {
  expect(
    await values(
      out,
      "SELECT bucket_start, submits, is_complete FROM requests_daily WHERE class = 'unlabelled'",
    ),
  ).toEqual([
    ["2011-05-01T04:00:00.000Z", 3, false],
    ["2011-05-02T04:00:00.000Z", 0, false],
  ]);
  const profile =
    "SELECT day_of_week, hour_of_day, cpu_mean FROM request_profile WHERE class = 'straggler' AND cpu_mean > 0";
  expect(await values(out, profile)).toEqual([[7, 19, 0.5]]);
});

test("a request moves to the straggler series when its label settles", async () => {
  const sql = `SELECT unique_id, hour(as_of), y FROM series WHERE hour(ds) = 23 AND unique_id LIKE 'cpu_hourly%'`;
  expect(await values(out, sql)).toEqual([
    ["cpu_hourly", 23, 2.25],
    ["cpu_hourly/non_straggler", 23, 2.25],
    ["cpu_hourly/non_straggler", 2, 1.75],
    ["cpu_hourly/straggler", 23, 0],
    ["cpu_hourly/straggler", 2, 0.5],
  ]);
});

test("the machine's own zone changes nothing", async () => {
  const elsewhere = await runCommand("google-2011", source, {
    select: TABLES,
    env: { TZ: "Asia/Kathmandu" },
  });
  expect(tableDigests(elsewhere.out)).toEqual(tableDigests(out));
});

test("first submissions only, in five-minute buckets", async () => {
  const set = { "requests.first_only": true, "requests.five_minute": true };
  const first = await runPipeline("google-2011", source, { select: "+requests_5min", set });
  const sql =
    "SELECT bucket_start, submits, cpu FROM requests_5min WHERE class = 'unlabelled' AND submits > 0";
  expect(await values(first.out, sql)).toEqual([["2011-05-02T01:00:00.000Z", 1, null]]);
});

test("days have 23 and 25 hours when the clocks change, and the repeated hour stays two buckets", async () => {
  const at = (iso) => 600 + (Date.parse(iso) - Date.parse("2011-05-01T23:00Z")) / 1000;
  const year = writeTrace([
    taskEvent(at("2011-11-06T01:30-04:00"), 1, 0, SUBMIT),
    taskEvent(at("2011-11-06T01:30-05:00"), 2, 0, SUBMIT),
    coverUntil(at("2012-03-13T12:00Z")),
  ]);
  const run = await runPipeline("google-2011", year, { select: ["+requests_hourly", "+requests_daily"] });
  expect(
    (await values(run.out, "SELECT bucket_start FROM requests_hourly WHERE submits = 1")).flat(),
  ).toEqual(["2011-11-06T05:00:00.000Z", "2011-11-06T06:00:00.000Z"]);
  const oddDays = `
    SELECT day.bucket_start, count(*) AS hours FROM requests_hourly AS hour
    ASOF JOIN requests_daily AS day ON day.class = hour.class AND hour.bucket_start >= day.bucket_start
    WHERE day.is_complete AND day.class = 'straggler' GROUP BY ALL HAVING hours <> 24 ORDER BY 1`;
  expect(await values(run.out, oddDays)).toEqual([
    ["2011-11-06T04:00:00.000Z", 25],
    ["2012-03-11T05:00:00.000Z", 23],
  ]);
});

test("the hours of a missing part are incomplete, not zero", async () => {
  const events = [1.2, 2.5, 3.2, 5].map((hours) => coverUntil(600 + hours * HOUR));
  const holed = writeTrace([taskEvent(700, 1, 0, SUBMIT, { cpu: 0.5 }), ...events], {
    cuts: [600 + 2 * HOUR, 600 + 3 * HOUR],
  });
  rmSync(partPath(holed, "task_events", 1));
  const run = await runPipeline("google-2011", holed, { select: "+series" });
  const series = await values(run.out, "SELECT y FROM series WHERE unique_id = 'cpu_hourly'");
  expect(series.flat()).toEqual([0.5, null, null, null, 0, null]);
});
