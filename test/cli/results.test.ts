// What a data scientist does with one output folder.

import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { loadPredictor, queryTables, readTable, runPipeline, TracecastError } from "#dist/api.js";
import { explainJob } from "#dist/pipeline/explain.js";
import { readRows, withDatabase } from "#dist/tables/database.js";
import { packagePath } from "../../src/package-root.js";
import { expectDescribed } from "../support/catalogue.js";
import {
  dailyCycle,
  finishedJob,
  HOUR,
  jobEvent,
  SUBMIT,
  taskEvent,
  usage,
  writeTrace,
} from "../support/google-trace.js";
import { rows, tempFolder, tracecast, values } from "../support/tracecast.js";

const BIG = 2n ** 53n + 1n;
const out = join(tempFolder(), "it's [out]");
const source = writeTrace([
  ...dailyCycle(130),
  ...finishedJob(BIG, 1000.000001, [100, 120, 900]),
  usage(1000, 1100, BIG, 0, 0.1),
  usage(1000, 1900, BIG, 1, 0.9),
  usage(1000, 1050, BIG, 2, 0.8),
  usage(2400, 2700, 1, 3, 0.5),
  jobEvent(5 * HOUR, 7000, SUBMIT),
  taskEvent(5 * HOUR, 7000, 0, SUBMIT),
]);
const set = { "network.epochs": 2, "forecast.horizon": 48, "forecast.resources": ["cpu"], workers: 1 };
let record;
beforeAll(async () => {
  record = await runPipeline("google-2011", { source, out, set });
});

test("the API runs a bundled pipeline through to its report, and throws what the command line would print", async () => {
  expect(record.stages.at(-1)).toMatchObject({ name: "report", status: "ran" });
  const failure = await runPipeline("google-2011", { source, out, set: { "labels.multiplyer": 2 } }).catch(
    (error) => error,
  );
  expect(failure).toBeInstanceOf(TracecastError);
  expect(failure).toMatchObject({
    exitCode: 2,
    message: expect.stringContaining('Did you mean "labels.multiplier"?'),
  });
});

test.each([
  ["gogle-2011", {}, "google-2011"],
  ["google-2011", { select: ["task_lables+"] }, "task_labels"],
  ["google-2011", { set: { horizon: 3 } }, "forecast.horizon"],
  ["google-2011", { set: { "labels.centre": "medain" } }, "median"],
])("%s with %j suggests %s", async (pipeline, options, meant) => {
  await expect(runPipeline(pipeline, { source, out: tempFolder(), ...options })).rejects.toThrow(
    `Did you mean "${meant}"?`,
  );
});

test("tables come as Arrow, with whole ids, microseconds, lists, and columns without rows", async () => {
  const jobs = await readTable(out, "jobs");
  const last = jobs.numRows - 1;
  expect(jobs.getChild("job_id").get(last)).toBe(BIG);
  expect(jobs.getChild("submitted_at").data[0].values[last] % 1_000_000n).toBe(1n);
  expect([
    ...(await queryTables(out, "SELECT seasons FROM series_index WHERE grain = 'hourly'")).get(0).seasons,
  ]).toEqual([24, 168]);
  expect((await queryTables(out, "SELECT sum(tasks) AS tasks FROM jobs")).get(0).tasks).toBe(525n);
  expect((await readTable(out, "rejects")).schema.names).toContain("reason");
  await expect(readTable(out, "job")).rejects.toThrow('Did you mean "jobs"?');
});

test.each([
  ["cpu_hourly", "linear"],
  ["cpu_hourly/straggler", "igru_sd"],
])("the saved model of %s, %s, repeats its forecast", async (id, model) => {
  const history = await rows(
    out,
    `SELECT ds, arg_max(y, as_of) AS y FROM series JOIN series_index USING (unique_id)
     WHERE unique_id = '${id}' AND as_of <= last_ds GROUP BY ds ORDER BY ds`,
  );
  const predictor = await loadPredictor(out, id, model);
  const forecast = await values(
    out,
    `SELECT yhat FROM forecasts WHERE unique_id = '${id}' AND model = '${model}' ORDER BY step`,
  );
  expect(
    predictor.predict(
      history.map(({ y }) => y),
      new Date(history.at(-1).ds),
    ),
  ).toEqual(forecast.map(([yhat]) => expect.closeTo(yhat, 9)));
});

test("each table is as the catalogue describes it, and the command prints that", async () => {
  await expectDescribed(out);
  const [list, one] = await Promise.all([
    tracecast(["tables", "--out", out]),
    tracecast(["tables", "task_labels", "--out", out]),
  ]);
  expect(list.stdout).toMatch(/^task_labels +525 +\d{4}-\d\d-\d\d \d\d:\d\d +2011-05-07 \d\d:\d\d +task$/m);
  expect(one.stdout).toMatch(/^cpu_mean +DOUBLE +largest machines +Its mean use/m);
});

test("explain gives each task's reason, for a job whose id no JavaScript number holds", async () => {
  const { stdout } = await tracecast(["explain", String(BIG), "--out", out]);
  expect(stdout).toContain(`Job ${BIG}, named job-${BIG}, of ana. Tasks: 3.`);
  expect(stdout).toContain("A long tail runs over 560 s, which is 1.5 times the job's mean.");
  expect(
    stdout
      .trim()
      .split("\n")
      .slice(-3)
      .map((line) => line.trim().split(/ {2,}/))
      .map((cells) => [cells[0], ...cells.slice(-2)]),
  ).toEqual([
    ["1", "straggler", "ran within the threshold; resource-hungry: CPU and length over the means"],
    ["2", "straggler", "long tail: ran over the threshold; usage over the mean, but length not"],
    ["0", "not a straggler", "ran within the threshold; usage within the mean"],
  ]);
  expect((await explainJob(out, "7000")).tasks).toMatchObject([
    { label: "unlabelled", why: "its job is incomplete" },
  ]);
  for (const id of [String(BIG - 1n), "1.2", "x"])
    await expect(explainJob(out, id)).rejects.toThrow("has no job");
});

test("views.sql opens every table, and follows a folder that has moved", async () => {
  const open = (folder) =>
    withDatabase({}, async (db) => {
      await db.run(readFileSync(join(folder, "views.sql"), "utf8"));
      return readRows(
        db,
        "SELECT count(*)::INTEGER AS tasks, any_value(sql) AS file FROM task_labels, duckdb_views() WHERE view_name = 'capacity'",
      );
    });
  expect(await open(out)).toMatchObject([{ tasks: 525 }]);
  const moved = join(tempFolder(), "moved");
  cpSync(out, moved, { recursive: true, verbatimSymlinks: true });
  const again = await runPipeline("google-2011", { source, out: moved, set });
  expect(again.stages.filter(({ status }) => status !== "up_to_date")).toEqual([]);
  expect(await open(moved)).toEqual([{ tasks: 525, file: expect.stringContaining("moved") }]);
});

test("the ten queries of the docs each give rows", async () => {
  const queries = [
    ...readFileSync(packagePath("docs", "queries.md"), "utf8").matchAll(/```sql\n(.*?)```/gs),
  ].map((match) => match[1]);
  expect(queries).toHaveLength(10);
  for (const query of queries) expect((await queryTables(out, query)).numRows, query).toBeGreaterThan(0);
});

test("through the API a folder takes one run at a time, an abort interrupts, and columns keep their order", async () => {
  const options = { source, out: tempFolder(), select: ["ingest_job_events"] };
  const both = await Promise.allSettled([
    runPipeline("google-2011", options),
    runPipeline("google-2011", options),
  ]);
  expect(both).toMatchObject([{ status: "fulfilled" }, { reason: { exitCode: 4 } }]);
  await expect(runPipeline("google-2011", { ...options, signal: AbortSignal.abort() })).rejects.toMatchObject(
    { exitCode: 130 },
  );
  expect((await queryTables(out, `SELECT 'a' AS name, 2 AS "2", 1 AS "1"`)).schema.names).toEqual([
    "name",
    "2",
    "1",
  ]);
  await expect(queryTables(out, "FROM nowhere")).rejects.toBeInstanceOf(TracecastError);
});

test("what a query sets does not reach later queries or runs", async () => {
  await queryTables(out, "SET GLOBAL default_order = 'DESC'; ATTACH ':memory:' AS mine");
  const later = await queryTables(out, "ATTACH ':memory:' AS mine; SELECT unnest([2, 1]) AS n ORDER BY n");
  expect([...later.getChild("n")]).toEqual([1, 2]);
});
