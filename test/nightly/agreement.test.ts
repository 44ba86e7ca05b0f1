// What is published agrees with itself, or says that it does not.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { queryTables, readTable } from "#dist/api.js";
import { digestOf } from "../../src/digest.js";
import { dailyCycle, editPart, partPath, writeTrace } from "../support/google-trace.js";
import { deliver, LONG_JOB, nightlyTrace, PARTS } from "../support/nightly-trace.js";
import { hourlyJobs, QUICK_SERIES, sacctText } from "../support/nights.js";
import { hourlyRows, noisyCycle, writeSeries, writeText } from "../support/series-table.js";
import {
  copyOf,
  runPipeline,
  stagesRun,
  tableDigests,
  tempFolder,
  tracecast,
  values,
} from "../support/tracecast.js";

describe("after one stage has run again", () => {
  const source = writeTrace(dailyCycle(20));
  const run = (out, select, set = { "labels.multiplier": 9 }) =>
    runPipeline("google-2011", source, { out, select, set: { ...QUICK_SERIES, ...set } });
  const behindIn = (out) => JSON.parse(readFileSync(join(out, "manifest.json"), "utf8")).behind;
  const reportOf = (out) => readFileSync(join(out, "report.html"), "utf8");
  const ADVICE =
    "jobs is behind its inputs: it was made before task_labels changed. Bring it up to date with --select +jobs.";
  let whole;
  let out;
  beforeAll(async () => {
    whole = (await run(tempFolder(), [], {})).out;
    out = copyOf(whole);
    expect(stagesRun(await run(out, "task_labels"))).toEqual(["task_labels"]);
  });

  test("the manifest, tables and the report say which tables are behind", async () => {
    expect(behindIn(whole)).toEqual({});
    expect(behindIn(out)).toMatchObject({
      jobs: { inputs: ["task_labels"], select: "+jobs" },
      users: {},
      capacity: {},
    });
    expect(Object.keys(behindIn(out)).filter((name) => /^(task_labels|machine|source)/.test(name))).toEqual(
      [],
    );
    const { stdout } = await tracecast(["tables", "--out", out]);
    expect(stdout).toMatch(/^jobs .*behind its inputs: --select \+jobs/m);
    expect(stdout).not.toMatch(/^task_labels .*behind/m);
    expect((await tracecast(["tables", "jobs", "--out", out])).stdout).toContain(ADVICE);
    expect(reportOf(out)).toMatch(/id="behind">.*these tables: jobs, users, .*--select \+report/);
  });

  test.each([
    ["SELECT count(*) AS jobs FROM task_labels", false],
    ["WITH j AS (FROM JOBS) SELECT count(*) FROM j JOIN task_labels USING (job_id)", true],
    ["SELECT count(*) FROM query_table('jobs')", true],
    ["CREATE TABLE mine AS FROM jobs", true],
  ])("query warns of what it reads: %s", async (sql, isWarned) => {
    const { code, stderr } = await tracecast(["query", sql, "--out", out]);
    expect([code, stderr]).toEqual([0, isWarned ? `tracecast: Warning: ${ADVICE}\n` : ""]);
  });

  test("so does the API", async () => {
    const warn = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
    const tables = [
      await readTable(out, "jobs"),
      await queryTables(out, "FROM jobs"),
      await readTable(out, "task_labels"),
    ];
    expect(tables.map(({ schema }) => schema.metadata.get("behind"))).toEqual([ADVICE, ADVICE, undefined]);
    expect(warn.mock.calls).toEqual([0, 1].map(() => [ADVICE, "TracecastWarning"]));
    warn.mockRestore();
  });

  test("explain gives no threshold that the labels were not made with", async () => {
    const { stdout, stderr } = await tracecast(["explain", "1", "--out", out]);
    expect(stderr).toContain(ADVICE);
    expect(stdout).not.toMatch(/A long tail runs over|Stragglers:/);

    const later = copyOf(out);
    await run(later, "+jobs");
    await run(later, "requests_daily", {});
    await run(later, "machine_usage+", { "limits.batch_rows": 1 });
    expect((await tracecast(["explain", "1", "--out", later])).stdout).toContain("7,830 s, which is 9 times");
  });

  test("the selection that is named brings a table up to date, and a whole run all", async () => {
    const later = copyOf(out);
    await run(later, "+jobs");
    expect(await values(later, "SELECT sum(long_tails) FROM jobs")).toEqual([[0]]);
    expect(behindIn(later).jobs).toBeUndefined();
    expect(reportOf(later).match(/id="behind">.*these tables: users/g)).toHaveLength(1);
    await run(later, []);
    expect(behindIn(later)).toEqual({});
    expect(reportOf(later)).not.toContain('id="behind"');
  });

  test("going back on the trial leaves nothing behind", async () => {
    const later = copyOf(out);
    await run(later, "task_labels", {});
    expect(behindIn(later)).toEqual({});
    expect(reportOf(later)).toBe(reportOf(whole));
  });

  test("models that were trained again alone are not applied with the old weights", async () => {
    const models = copyOf(whole);
    await run(models, "models", { "forecast.seed": 2 });
    await expect(runPipeline("google-2011", source, { models, set: QUICK_SERIES })).rejects.toMatchObject({
      exitCode: 2,
      message: expect.stringContaining("weights is behind"),
    });
  });
});

describe("a part's usage", () => {
  const run = (source, out, set) => runPipeline("google-2011", source, { out, select: "+jobs", set });
  const unlabelled = async (out) =>
    (await values(out, "SELECT job_id FROM jobs WHERE NOT is_complete AND job_id <= 100 ORDER BY 1")).flat();

  test.each([
    [3, [16, 17, 18, 19, 20, LONG_JOB]],
    [1, [6, 7, 8, 9, 10, LONG_JOB]],
  ])("is waited for by the jobs that ran in part %i, and by no others", async (part, waiting) => {
    const [whole, out] = [nightlyTrace(), tempFolder()];
    const source = copyOf(whole);
    deliver(source, "task_usage", part);
    expect((await run(source, out)).stderr).toContain("wait for their labels, unless labels.count_usage");
    expect(await unlabelled(out)).toEqual(waiting);
    deliver(source, "task_usage", part, whole);
    await run(source, out);
    expect(tableDigests(out)).toEqual(tableDigests((await run(whole)).out));
  });

  test("can be left out, which labels as a trace without any does", async () => {
    const [some, none] = [nightlyTrace(), nightlyTrace()];
    deliver(some, "task_usage", 3);
    for (const part of PARTS) deliver(none, "task_usage", part);
    const [chosen, lacking] = [await run(some, undefined, { "labels.count_usage": false }), await run(none)];
    for (const table of ["jobs", "task_labels"])
      expect(await values(chosen.out, `FROM ${table}`)).toEqual(await values(lacking.out, `FROM ${table}`));
  });
});

test("a part that differs from SHA256SUM stops the run, whenever it was read, and is not retained", async () => {
  const [source, out] = [nightlyTrace(), tempFolder()];
  const run = () =>
    runPipeline("google-2011", source, { out, select: "+jobs", set: { "source.retain": true } });
  const name = "task_events/part-00001-of-00500.csv.gz";
  const list = (digest) => writeFileSync(join(source, "SHA256SUM"), `${digest} *${name}\n`);
  const refusal = {
    exitCode: 3,
    message: expect.stringMatching(`${name} differs from its entry in .*SHA256SUM`),
  };
  await run();
  const before = tableDigests(out);
  list("0".repeat(64));
  await expect(run()).rejects.toMatchObject(refusal);

  list(digestOf(readFileSync(partPath(source, "task_events", 1))));
  editPart(source, "task_events", 1, (text) => text.replaceAll(",0.25,", ",0.75,"));
  await expect(run()).rejects.toMatchObject(refusal);
  deliver(source, "task_events", 1);
  await run();
  expect(tableDigests(out)).toEqual(before);
});

describe("saved models", () => {
  const CYCLE = noisyCycle(60);
  const table = (...scales) =>
    writeSeries(
      scales.flatMap((scale, index) =>
        hourlyRows(
          `s${index}`,
          CYCLE.map((y, hour) => y * (scale.call?.(null, hour) ?? scale)),
        ),
      ),
    );
  const apply = (source, pipeline = "series") =>
    runPipeline(pipeline, source, { models, set: QUICK_SERIES, select: ["+capacity", "+skipped"] });
  let models;
  beforeAll(async () => {
    models = (await runPipeline("series", table(1, 1), { set: QUICK_SERIES })).out;
  });

  test("are not applied to another format", async () => {
    await expect(apply(writeText(sacctText(hourlyJobs(0, 30))), "slurm")).rejects.toMatchObject({
      exitCode: 2,
      message: expect.stringContaining('trained with source.format="series"'),
    });
  });

  test.each([1000, 0.001, (hour) => (hour < 50 ? 1 : 1000)])(
    "nor to values of %s times the size",
    async (scale) => {
      await expect(apply(table(scale, scale))).rejects.toMatchObject({
        exitCode: 3,
        message: expect.stringContaining("cannot serve s0"),
      });
    },
  );

  test("serve a series that has tripled, beside one that they warn of", async () => {
    const { out, record } = await apply(table(3, 1000));
    expect(await values(out, "SELECT DISTINCT unique_id FROM forecasts")).toEqual([["s0"]]);
    expect(
      await values(out, "SELECT DISTINCT unique_id FROM skipped WHERE reason LIKE 'its values are about%'"),
    ).toEqual([["s1"]]);
    expect(record.stages.flatMap(({ warnings }) => warnings)).toEqual([
      expect.stringContaining("cannot serve s1"),
    ]);
  });
});
