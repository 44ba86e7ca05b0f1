// Times that cannot be taken as they stand: those of a repeated hour, of another zone, or of the future.

import { expect, test } from "vitest";
import { badInput, ingested } from "../support/ingested.js";
import { runPipeline, values } from "../support/tracecast.js";
import { linesOf, writeFiles } from "../support/workload.js";

/** Berlin's clocks go back an hour later. */
const MIDNIGHT = Date.parse("2025-10-26T00:00Z") / 1000;
const berlin = new Intl.DateTimeFormat("sv", {
  timeZone: "Europe/Berlin",
  dateStyle: "short",
  timeStyle: "medium",
});
const local = (seconds) => berlin.format(seconds * 1000).replace(" ", "T");
const ZONE = { time_zone: "Europe/Berlin" };
/** One every 20 minutes from two hours before, each waiting as long and running for 30. */
const SUBMITS = Array.from({ length: 18 }, (_, index) => MIDNIGHT - 7200 + 1200 * index);
const dump = (submits, write) =>
  linesOf(
    [
      ["JobID", "Submit", "Start", "End", "Elapsed", "ReqCPUS"],
      ...submits.map((at) => [at % 1e6, write(at), write(at + 1200), write(at + 3000), "00:30:00", 1]),
    ],
    "|",
  );
const HOURS =
  "SELECT sum(submits), bool_and(is_complete) FROM requests_hourly WHERE hour(bucket_start) < 2 GROUP BY bucket_start ORDER BY bucket_start";

test("row order and Elapsed tell the two passes of an hour apart, also beside a dump that cannot", async () => {
  const source = writeFiles({
    a: dump(SUBMITS, local),
    b: dump(SUBMITS.slice(6, 7), local),
    c: dump(SUBMITS.slice(7), String),
  });
  const { out } = await runPipeline("slurm", source, { select: "+requests_hourly", set: ZONE });
  expect(await values(out, HOURS)).toEqual([
    [3, true],
    [3, true],
  ]);
  expect(
    await values(out, "SELECT count(*), min(wait_s), max(wait_s), max(duration_s) FROM attempts"),
  ).toEqual([[18, 1200, 1200, 1800]]);
});

test("where nothing tells them apart, both buckets are incomplete and no wait is negative", async () => {
  const rows = SUBMITS.map((at) => [at, local(at), local(at + 60), local(at + 120), 1]).sort((a, b) =>
    a[1].localeCompare(b[1]),
  );
  const source = writeFiles({ "t.csv": linesOf([["job", "submit", "start", "end", "cpu"], ...rows], ",") });
  const { out } = await runPipeline("tasks", source, { select: "+requests_hourly", set: ZONE });
  expect((await values(out, HOURS)).map(([, isComplete]) => isComplete)).toEqual([false, false]);
  expect(await values(out, "SELECT DISTINCT wait_s FROM attempts")).toEqual([[60]]);
});

test("a machine's samples go by their order too", async () => {
  const text = linesOf([["machine_id", "ts", "cpu"], ...SUBMITS.map((at) => ["a", local(at), at % 7])], ",");
  const { rows } = await ingested(
    "machines",
    "ingest_machine_table",
    writeFiles({ "m.csv": text }),
    "SELECT bucket_us / 1e6, cpu_sum::DOUBLE FROM machine_parts",
    ZONE,
  );
  expect(rows).toEqual(SUBMITS.map((at) => [at, at % 7]));
});

test("one job in local time and in seconds since 1970 is not counted twice", async () => {
  const source = writeFiles({ a: dump(SUBMITS.slice(0, 2), local), b: dump(SUBMITS.slice(0, 2), String) });
  await expect(runPipeline("slurm", source, { select: "+attempts" })).rejects.toMatchObject(
    badInput(/differ by 2 h.*Set time_zone/),
  );
});

test.each([
  ["tasks", "ingest_task_table", "submit,cpu", "listed_attempts"],
  ["machines", "ingest_machine_table", "ts,cpu", "machine_parts"],
  ["series", "series", "ds,y", "series"],
])("in %s, a row of the future is set aside and named", async (pipeline, stage, header, dataset) => {
  const hours = Array.from({ length: 24 }, (_, hour) => `${MIDNIGHT + 3600 * hour},1`);
  const folder = writeFiles({ "a.csv": `${header}\n${hours.join("\n")}\n2095-01-01T00:00:00Z,1\n` });
  const { rows, notices } = await ingested(
    pipeline,
    stage,
    `${folder}/a.csv`,
    `SELECT count(*) FROM ${dataset}`,
  );
  expect(rows).toEqual([[24]]);
  expect(notices).toMatch(/future/);
});

test("a short series, too, goes on without a row of the future", async () => {
  const hours = Array.from({ length: 14 }, (_, hour) => `${MIDNIGHT + 3600 * hour},1`);
  const folder = writeFiles({ "a.csv": `ds,y\n${hours.join("\n")}\n2095-01-01T00:00:00Z,1\n` });
  expect((await ingested("series", "series", `${folder}/a.csv`, "SELECT count(*) FROM series")).rows).toEqual(
    [[14]],
  );
});

test.each(["BST", "AST", "IST"])("the zone %s is refused", async (time_zone) => {
  await expect(runPipeline("tasks", ".", { set: { time_zone } })).rejects.toMatchObject({
    fault: "usage",
    message: expect.stringContaining("several zones"),
  });
});
