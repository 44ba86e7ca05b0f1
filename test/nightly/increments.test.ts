import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { beforeAll, describe, expect, test } from "vitest";
import { editPart, partPath } from "../support/google-trace.js";
import { dumpOf, HOUR } from "../support/load.js";
import { DATA_STAGES, deliver, LONG_JOB, nightlyTrace, PART_TABLES } from "../support/nightly-trace.js";
import {
  copyOf,
  rows,
  runPipeline,
  stageOf,
  tableContents,
  tableDigests,
  tempFolder,
  values,
} from "../support/tracecast.js";
import { writeFiles } from "../support/workload.js";

const BATCHED = { "limits.batch_rows": 120 };
const LABEL_STAGES = ["attempts", "tasks", "task_labels", "job_requests", "jobs"];

const run = (source, out = tempFolder(), set = {}) =>
  runPipeline("google-2011", source, { out, select: DATA_STAGES, set: { ...BATCHED, ...set } });
const unitsRun = ({ record }, names) => names.map((name) => stageOf(record, name).units_run);
const firstHour = (out) =>
  values(out, "SELECT class, cpu FROM requests_hourly WHERE bucket_start = '2011-05-01 23:00Z' ORDER BY 1");

let whole;
let clean;
/** The whole trace and the output of a run on it, to change at will. */
const nextNight = () => ({ source: copyOf(whole), out: copyOf(clean.out) });

beforeAll(async () => {
  whole = nightlyTrace();
  clean = await run(whole);
});

test("no row depends on limits.batch_rows", async () => {
  expect(stageOf(clean.record, "task_labels").units).toBeGreaterThan(3);
  expect(stageOf(clean.record, "machine_usage").units).toBeGreaterThan(1);
  const { source, out } = nextNight();
  const single = await run(source, out, { "limits.batch_rows": 1e9 });
  expect(stageOf(single.record, "task_labels").units).toBe(1);
  expect(await tableContents(out)).toEqual(await tableContents(clean.out));
});

describe("a new part", () => {
  let before;
  let night;
  beforeAll(async () => {
    const { source, out } = nextNight();
    for (const table of PART_TABLES) deliver(source, table, 3);
    await run(source, out);
    before = { firstHour: await firstHour(out), digests: tableDigests(out) };
    for (const table of PART_TABLES) deliver(source, table, 3, whole);
    night = await run(source, out);
  });

  test("costs its own ingest, and the batches of the jobs that it touches", async () => {
    expect(
      unitsRun(
        night,
        PART_TABLES.map((table) => `ingest_${table}`),
      ),
    ).toEqual([1, 1, 1]);
    // Jobs from 16 on, the long one among them, have events in the new part.
    const isTouched = await values(
      night.out,
      `SELECT bool_or(job_id > 15) FROM read_parquet('${night.out}/tables/jobs/*', filename = true)
       GROUP BY filename ORDER BY filename`,
    );
    const isRewritten = tableDigests(night.out).jobs.map((digest) => !before.digests.jobs.includes(digest));
    // The last part is that of the running jobs, which the long one has left empty.
    expect(isRewritten).toEqual([...isTouched.flat(), true]);
    const touched = isRewritten.filter(Boolean).length;
    expect(isRewritten.length - touched).toBeGreaterThan(0);
    expect(unitsRun(night, LABEL_STAGES)).toEqual(LABEL_STAGES.map(() => touched));
    const { units, units_run } = stageOf(night.record, "machine_usage");
    expect(units_run).toBeLessThan(units);
    expect(tableDigests(night.out)).toEqual(tableDigests(clean.out));
  });

  test("that ends a job relabels the job's old requests", async () => {
    expect(before.firstHour).toEqual([
      ["non_straggler", 1.5],
      ["straggler", 0.5],
      ["unlabelled", 24.125],
    ]);
    expect(await firstHour(night.out)).toEqual([
      ["non_straggler", 17.5],
      ["straggler", 8.5],
      ["unlabelled", 0.125],
    ]);
  });
});

test("a changed file replaces its earlier contribution, and only two builds are kept", async () => {
  const { source, out } = nextNight();
  const state = () => readdirSync(join(out, ".tracecast"), { recursive: true }).length;
  const sizes = [];
  for (const [from, to] of [
    [8, 4],
    [4, 2],
  ]) {
    editPart(source, "task_events", 0, (text) => text.replaceAll(`,${from},0.25,`, `,${to},0.25,`));
    expect(unitsRun(await run(source, out), ["ingest_task_events", "ingest_task_usage"])).toEqual([1, 0]);
    sizes.push(state());
  }
  expect(await firstHour(out)).toEqual([
    ["non_straggler", 5.5],
    ["straggler", 2.5],
    ["unlabelled", 0.125],
  ]);
  expect(readdirSync(join(out, ".tracecast/builds"))).toHaveLength(2);
  expect(sizes[1]).toBe(sizes[0]);
});

describe("a removed part", () => {
  test("drops out with a notice, and leaves a hole that is reported", async () => {
    const { source, out } = nextNight();
    for (const table of PART_TABLES) deliver(source, table, 1);
    const { stderr } = await run(source, out);
    expect(stderr).toContain("no longer counted: part-00001-of-00500.csv.gz. Set source.retain");
    expect(stderr).toContain("task_events: part 1 is missing");
    expect(
      await values(
        out,
        "SELECT job_id, is_complete FROM jobs WHERE job_id BETWEEN 5 AND 11 OR job_id = 100 ORDER BY 1",
      ),
    ).toEqual([
      [5, true],
      [11, true],
      [LONG_JOB, false],
    ]);
    const hours = (table, where) =>
      values(
        out,
        `SELECT DISTINCT date_diff('hour', '2011-05-01 23:00Z', bucket_start) FROM ${table} WHERE ${where} ORDER BY 1`,
      );
    expect((await hours("requests_hourly", "NOT is_complete")).flat()).toEqual([4, 5, 6, 7, 8, 9, 10, 20]);
    expect((await hours("machine_usage", "true")).flat()).toEqual([
      0, 1, 2, 3, 10, 11, 12, 13, 14, 15, 16, 17, 18,
    ]);
  });

  test("still counts under source.retain, even when no file is left, and can come back", async () => {
    const { source, out } = nextNight();
    const set = { "source.retain": true };
    for (const table of PART_TABLES) rmSync(join(source, table), { recursive: true });
    const { record } = await run(source, out, set);
    expect(record.stages.filter(({ status }) => status !== "up_to_date")).toEqual([]);
    expect(tableDigests(out)).toEqual(tableDigests(clean.out));
    await expect(run(source, out, { ...set, "machines.bucket_s": 600 })).rejects.toMatchObject({
      exitCode: 2,
      message: expect.stringContaining("is retained as it was read with machines.bucket_s=300"),
    });

    const back = copyOf(whole);
    deliver(back, "task_events", 0);
    const path = partPath(back, "task_events", 1);
    writeFileSync(path.replace(".gz", ""), gunzipSync(readFileSync(path)));
    rmSync(path);
    await run(back, out, set);
    const results = (folder) => ({ ...tableDigests(folder), source_files: undefined });
    expect(results(out)).toEqual(results(clean.out));
    expect(
      await rows(out, "SELECT count(*) AS n FROM source_files WHERE source_table = 'task_events'"),
    ).toEqual([{ n: 4 }]);
  });
});

test("a job that ends tonight changes only the hours that it ran in, and the other days are not swept again", async () => {
  const job = (hour, End) => ({
    JobID: hour + 1,
    Submit: hour * HOUR,
    Start: hour * HOUR + 60,
    End,
    ReqCPUS: 2,
  });
  const dump = (end) =>
    dumpOf([...Array(24 * 6).keys()].map((hour) => job(hour, hour === 130 ? end : hour * HOUR + 900)));
  const source = writeFiles({ dump: dump(null) });
  const options = { select: "+load_hourly", set: { "limits.batch_rows": 60 } };
  const { out } = await runPipeline("slurm", source, options);
  const hours = () => rows(out, "FROM load_hourly");
  const before = await hours();
  writeFileSync(join(source, "dump"), dump(140 * HOUR));
  const { record } = await runPipeline("slurm", source, { ...options, out });

  const changed = (await hours()).flatMap((row, hour) => (row.held === before[hour].held ? [] : hour));
  expect(changed).toEqual([140, 141, 142]);
  expect(stageOf(record, "waits")).toMatchObject({ units: 6, units_run: 1 });
  expect(stageOf(record, "load_changes").units_run).toBeLessThanOrEqual(2);
});
