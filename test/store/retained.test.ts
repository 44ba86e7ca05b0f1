import { readdirSync, readFileSync, renameSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { partPath } from "../support/google-trace.js";
import { DATA_STAGES, deliver, nightlyTrace } from "../support/nightly-trace.js";
import {
  HOUR,
  hourlyJob,
  hourlyJobs,
  range,
  requested,
  sacctText,
  tasksText,
  totalsOf,
} from "../support/nights.js";
import {
  copyOf,
  pipelineFile,
  runPipeline,
  stagesRun,
  tableDigests,
  tempFolder,
  tracecast,
  values,
} from "../support/tracecast.js";
import { alibabaTexts, iso, linesOf, swfText, TASKS } from "../support/workload.js";

/** A source folder and its output folder. `night` writes these files, removes those that are null, and runs. */
function site(pipeline, select, own = {}) {
  const [source, out] = [tempFolder(), tempFolder()];
  async function night(files, set = {}) {
    for (const [name, content] of Object.entries(files)) {
      if (content === null) rmSync(join(source, name));
      else writeFileSync(join(source, name), content);
    }
    return runPipeline(pipeline, source, { out, select, set: { "source.retain": true, ...own, ...set } });
  }
  return { source, out, night };
}

describe.each([
  { pipeline: "slurm", text: sacctText, a: "sacct.txt", b: "sacct.1" },
  { pipeline: "tasks", text: tasksText, a: "jobs.csv", b: "jobs-1.csv" },
])("a retained file of $pipeline", ({ pipeline, text, a, b }) => {
  const day = (n) => hourlyJobs(24 * n, 24 * n + 24);
  async function expectCounted(nights, jobs) {
    const { out, night } = site(pipeline, "+requests_hourly");
    for (const files of nights) await night(files);
    expect(await requested(out)).toEqual(totalsOf(jobs));
    return { out, night };
  }

  test("counts when its name is used again, with no hole between, and then costs no work", async () => {
    const { out, night } = await expectCounted(
      [0, 1, 2].map((n) => ({ [a]: text(day(n)) })),
      hourlyJobs(0, 72),
    );
    expect(await values(out, "SELECT count(*) FROM coverage")).toEqual([[1]]);
    expect(stagesRun(await night({}))).toEqual([]);
    const before = tableDigests(out);
    rmSync(join(out, ".tracecast/work"), { recursive: true });
    await night({});
    expect(tableDigests(out)).toEqual(before);
    await night({ [a]: null });
    expect(await requested(out)).toEqual(totalsOf(hourlyJobs(0, 72)));
  });

  test("is replaced over the span of the new content, and only there", async () => {
    const corrected = hourlyJobs(12, 36, { cpu: 8 }).filter(({ id }) => id !== 1015);
    await expectCounted(
      [{ [a]: text(day(0)) }, { [a]: text(corrected) }],
      [...hourlyJobs(0, 12), ...corrected],
    );
  });

  test("is replaced whole by its correction, and again by what it was", async () => {
    const corrected = hourlyJobs(0, 24, { cpu: 8 });
    const { out, night } = await expectCounted([{ [a]: text(day(0)) }, { [a]: text(corrected) }], corrected);
    expect(await values(out, "SELECT file FROM source_files")).toEqual([[a]]);
    await night({ [a]: text(day(0)) });
    await night({ [a]: null });
    expect(await requested(out)).toEqual(totalsOf(day(0)));
  });

  test("is not replaced back to the submit of a long job that the next dump lists", async () => {
    const long = hourlyJob(2, { id: 7, submit: 2 * HOUR, cpu: 64 });
    await expectCounted(
      [
        { [a]: text([{ ...long, end: null }, ...day(0)]) },
        { [a]: text([{ ...long, end: 30 * HOUR }, ...day(1)]) },
      ],
      [long, ...hourlyJobs(0, 48)],
    );
  });

  test("nor back to a job that the next file logs late", async () => {
    const late = hourlyJob(1, { id: 7, submit: HOUR, end: HOUR + 60 });
    const files = [day(0), day(1), [...day(2), late]].map((jobs) => ({ [a]: text(jobs) }));
    await expectCounted(files, [late, ...hourlyJobs(0, 72)]);
  });

  test("counts once when it is renamed after a long job has ended in it", async () => {
    const long = hourlyJob(20, { id: 7, end: 48 * HOUR });
    await expectCounted(
      [{ [a]: text(day(1)) }, { [a]: null, [b]: text([...day(1), long]) }],
      [...day(1), long],
    );
  });

  test("keeps the jobs of one second that a rotation cut in two, and stays through an empty file", async () => {
    const [last, next] = [hourlyJob(24, { id: 8, end: 25 * HOUR }), hourlyJob(24, { id: 9 })];
    await expectCounted(
      [{ [a]: text([...day(0), last]) }, { [a]: text([next, ...hourlyJobs(25, 30)]) }, { [a]: text([]) }],
      [...day(0), last, next, ...hourlyJobs(25, 30)],
    );
  });

  test.each([
    ["renamed", { [b]: text(day(0)) }, 24],
    ["renamed and compressed", { [`${b}.gz`]: gzipSync(text(day(0))) }, 24],
    ["written to, and then renamed", { [b]: text(hourlyJobs(0, 27)) }, 27],
  ])("counts once when it is %s", async (_, moved, hours) => {
    const [name] = Object.keys(moved);
    const { out, night } = await expectCounted(
      [{ [a]: text(day(0)) }, { ...moved, [a]: text(hourlyJobs(hours, 48)) }],
      hourlyJobs(0, 48),
    );
    await night({ [name]: null, [a]: null });
    expect(await requested(out)).toEqual(totalsOf(hourlyJobs(0, 48)));
  });

  test("outlasts a run without the setting, as does a file that only that run saw", async () => {
    const { out, night } = site(pipeline, "+requests_hourly");
    await night({ [a]: text(day(0)) });
    const { stderr } = await night({ [a]: null, [b]: text(day(1)) }, { "source.retain": false });
    expect(await requested(out)).toEqual(totalsOf(day(1)));
    expect(stderr).toContain(`not counted without source.retain: ${a}`);
    await night({ [b]: text(day(2)) }, { "source.retain": false });
    await night({ [b]: null });
    expect(await requested(out)).toEqual(totalsOf(hourlyJobs(0, 72)));
  });

  test("counts as today's settings read it, though a trial read it last", async () => {
    const { out, night } = site(pipeline, "+requests_hourly");
    await night({ [a]: text(day(0)) });
    await night({}, { time_zone: "Asia/Tokyo" });
    await night({ [a]: null, [b]: text(day(1)) });
    expect(await values(out, "SELECT min(bucket_start) FROM requests_hourly")).toEqual([[`${iso(0)}.000Z`]]);
  });
});

test("an SWF log counts once when it moves into a folder, compressed", async () => {
  const { source, out, night } = site("swf", "+requests_hourly", { "source.peers": "[]" });
  writeFileSync(join(source, "a.swf"), swfText());
  await runPipeline("swf", join(source, "a.swf"), {
    out,
    select: "+source_files",
    set: { "source.retain": true, "source.peers": "[]" },
  });
  await night({ "a.swf": null, "b.swf.gz": gzipSync(swfText()) });
  expect(await requested(out)).toEqual(totalsOf(TASKS));
});

test("without source.retain no file is stored", async () => {
  const { out, night } = site("slurm", "+requests_hourly", { "source.retain": false });
  await night({ dump: sacctText(hourlyJobs(0, 24)) });
  expect(readdirSync(join(out, "store/slurm"))).toEqual(["samples"]);
});

test("a file that stops the run for stray dates is not held against its correction", async () => {
  const { out, night } = site("slurm", "+requests_hourly");
  const strays = [5, 6, 7].map((id) => hourlyJob(-30 * 8760, { id }));
  await expect(night({ dump: sacctText([...strays, ...hourlyJobs(0, 24)]) })).rejects.toThrow(
    "limit of 20 years",
  );
  await night({ dump: sacctText(hourlyJobs(0, 24)) });
  expect(await requested(out)).toEqual(totalsOf(hourlyJobs(0, 24)));
});

test("a file that a failed run read is retained", async () => {
  const { out, night } = site("slurm", "+requests_hourly");
  await night({ a: sacctText(hourlyJobs(0, 24)) });
  await expect(night({ b: sacctText(hourlyJobs(24, 48)), c: "" })).rejects.toMatchObject({ exitCode: 3 });
  await night({ b: null, c: null });
  expect(await requested(out)).toEqual(totalsOf(hourlyJobs(0, 48)));
});

test("a damaged entry of the store stops the run, and damage to the cache does not reach the store", async () => {
  const { out, night } = site("slurm", "+requests_hourly");
  const truncate = (folder) => {
    for (const name of readdirSync(join(out, folder), { recursive: true }))
      if (name.endsWith("listed_attempts.parquet")) truncateSync(join(out, folder, name), 10);
  };
  await night({ a: sacctText(hourlyJobs(0, 24)) });
  truncate(".tracecast/work");
  await night({ a: null });
  expect(await requested(out)).toEqual(totalsOf(hourlyJobs(0, 24)));
  truncate("store");
  await expect(night({})).rejects.toThrow(/store's entry .* is damaged/);
});

test("status says what a run would retain, before the store has it", async () => {
  const { source, out, night } = site("slurm", "+requests_hourly", { "source.retain": false });
  await night({ a: sacctText(hourlyJobs(0, 24)) });
  rmSync(join(source, "a"));
  const { stdout } = await tracecast([
    "status",
    pipelineFile("slurm"),
    "--source",
    source,
    "--out",
    out,
    "--set",
    "source.retain=true",
  ]);
  expect(stdout).toMatch(/^ingest_sacct +up to date$/m);
});

describe("retained usage", () => {
  const HEADER = ["machine_id", "ts", "cpu"];
  const minutes = (from, to, cpu) =>
    linesOf([HEADER, ...range(from, to).map((minute) => ["a", iso(60 * minute), cpu ?? minute])], ",");
  const usage = async (out) =>
    (await values(out, "SELECT cpu FROM machine_usage ORDER BY machine_id, bucket_start")).flat();

  test("adds up across a rotation within a bucket, and is replaced by a correction", async () => {
    const { out, night } = site("machines", "+machine_usage");
    await night({ "usage.csv": minutes(0, 12) });
    await night({ "usage.csv": minutes(12, 25) });
    expect(await usage(out)).toEqual([2, 7, 12, 17, 22]);
    await night({ "usage.csv": minutes(5, 20, 1) });
    expect(await usage(out)).toEqual([2, 1, 1, 1, 22]);
  });

  test("counts each sample once where windows overlap within a bucket, and outlasts a stale sample", async () => {
    const { out, night } = site("machines", "+machine_usage");
    await night({ "usage.csv": minutes(0, 22) });
    await night({ "usage.csv": minutes(12, 30) });
    await night({ "usage.csv": `${minutes(300, 330)}dead,${iso(0)},9\n` });
    expect((await usage(out)).slice(0, 7)).toEqual([2, 7, 12, 17, 22, 27, 302]);
  });

  test("weighs once after it has grown and been compressed under another name", async () => {
    const { out, night } = site("machines", "+machine_usage");
    await night({ "usage.csv": minutes(0, 12) });
    await night({ "old.csv.gz": gzipSync(minutes(0, 13)), "usage.csv": minutes(13, 20) });
    expect(await usage(out)).toEqual([2, 7, 12, 17]);
  });

  test("of two machines with equal files stays two, and of a renamed file one", async () => {
    const { out, night } = site("machines", "+machine_usage");
    const text = linesOf(
      [
        ["ts", "cpu"],
        [iso(0), 0.5],
      ],
      ",",
    );
    const machines = async () =>
      (await values(out, "SELECT machine_id FROM machine_usage ORDER BY 1")).flat();
    await night({ "db.csv": text });
    await night({ "web.csv": text, "old.csv": text.replace("0.5", "0.6") });
    await night({ "db.csv": null, "old.csv": null, "new.csv": text.replace("0.5", "0.6") });
    expect(await machines()).toEqual(["db", "new", "web"]);
  });
});

test("Alibaba's tables may be delivered in turns under their one name", async () => {
  const texts = alibabaTexts();
  const only = (pattern) =>
    Object.fromEntries(
      Object.entries(texts).map(([table, text]) => [
        `${table}.csv`,
        text
          .split(/(?<=\n)/)
          .filter((line) => pattern.test(line))
          .join(""),
      ]),
    );
  const [turns, whole] = [0, 1].map(() => site("alibaba-2018", "+jobs"));
  await turns.night(only(/j_[123]/));
  await turns.night(only(/j_[345]/));
  await whole.night(only(/j_/));
  expect(await values(turns.out, "FROM jobs")).toEqual(await values(whole.out, "FROM jobs"));
});

describe("Google's parts", () => {
  const run = (source, out) =>
    runPipeline("google-2011", source, { out, select: DATA_STAGES, set: { "source.retain": true } });

  test("are replaced whole, under any spelling of their number", async () => {
    const [source, out, edition] = [nightlyTrace(0), tempFolder(), nightlyTrace(1)];
    await run(source, out);
    deliver(source, "task_events", 1, edition);
    const path = partPath(source, "task_events", 1);
    const clean = await run(copyOf(source), tempFolder());
    renameSync(path, path.replace("-of-00500", ""));
    await run(source, out);
    rmSync(join(source, "task_events"), { recursive: true });
    await run(source, out);
    expect(tableDigests(out).requests_hourly).toEqual(tableDigests(clean.out).requests_hourly);
  });

  test("of another time under a retained number are refused, until they get their own", async () => {
    const [whole, out] = [nightlyTrace(), tempFolder()];
    const source = copyOf(whole);
    deliver(source, "task_events", 3);
    await run(source, out);
    writeFileSync(partPath(source, "task_events", 2), readFileSync(partPath(whole, "task_events", 3)));
    await expect(run(source, out)).rejects.toMatchObject({
      exitCode: 3,
      message: expect.stringContaining("Give it the next number"),
    });
    renameSync(partPath(source, "task_events", 2), partPath(source, "task_events", 3));
    await run(source, out);
    expect(tableDigests(out).jobs).toEqual(tableDigests((await run(whole, tempFolder())).out).jobs);
  });
});
