import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { finishedJob, writeTrace } from "../support/google-trace.js";
import { writeSeries, writeText } from "../support/series-table.js";
import {
  entriesOf,
  latestRecord,
  pipelineFile,
  runPipeline,
  stageOf,
  tempFolder,
  values,
} from "../support/tracecast.js";

const USAGE = "machine_id,ts,cpu\na,2024-01-01,1\na,2024-01-02,2\nb,2024-01-01,3\n";
const run = (source, out, set = {}) =>
  runPipeline("machines", source, { out, set, select: "+machine_usage" });
const statuses = ({ stages }) => stages.map(({ status }) => status);
const recordNames = (out) => readdirSync(join(out, "runs")).filter((name) => name !== "latest.json");

describe("run records", () => {
  test("say what each run did, failed ones too", async () => {
    const [source, out] = [writeText(USAGE), tempFolder()];
    await run(source, out, { time_zone: "Asia/Tokyo" });
    expect(latestRecord(out)).toMatchObject({
      record_version: 1,
      status: "succeeded",
      exit_code: 0,
      error: null,
      pipeline: pipelineFile("machines"),
      source,
      settings: { time_zone: "Asia/Tokyo", history: { runs: 90 } },
      versions: {
        tracecast: expect.stringMatching(/^\d/),
        node: process.versions.node,
        duckdb: expect.stringMatching(/\d/),
        kernel: "relaxed-simd",
      },
      pid: process.pid,
      engine: null,
    });
    expect(stageOf(latestRecord(out), "machine_usage")).toEqual({
      name: "machine_usage",
      status: "ran",
      reasons: ["not built yet"],
      rows: 3,
      elapsed_s: expect.any(Number),
      units: 1,
      units_run: 1,
      units_borrowed: 0,
      nodes: [],
      retries: 0,
      notices: [],
      warnings: [],
    });

    await run(source, out, { time_zone: "Asia/Tokyo" });
    expect(stageOf(latestRecord(out), "machine_usage")).toMatchObject({
      status: "up_to_date",
      rows: 3,
      units_run: 0,
    });

    writeFileSync(source, `${USAGE}b\n`);
    const { message } = await run(source, out, { time_zone: "Asia/Tokyo" }).catch((error) => error);
    expect(latestRecord(out)).toMatchObject({ status: "failed", exit_code: 3, error: message });
    expect(statuses(latestRecord(out))).toEqual(["failed", ...Array(5).fill("not_run")]);
    expect(latestRecord(out).stages[0].reasons).toEqual(["file changed (series.csv)"]);

    await expect(run(source, out, { workers: 0 })).rejects.toThrow("workers");
    expect(latestRecord(out)).toMatchObject({ status: "failed", exit_code: 2, settings: null, stages: [] });
    expect(recordNames(out)).toHaveLength(4);
  });

  test("are bounded, and other files beside them stay", async () => {
    const out = tempFolder();
    mkdirSync(join(out, "runs"));
    const old = Array.from(
      { length: 410 },
      (_, index) => `20200101T000000.${String(index).padStart(3, "0")}Z-1.json`,
    );
    for (const name of [...old, "notes.json"]) writeFileSync(join(out, "runs", name), "{}");
    await run(writeText(USAGE), out);
    expect(recordNames(out).sort()).toEqual([
      ...old.slice(10),
      expect.stringContaining(`-${process.pid}.json`),
      "notes.json",
    ]);
  });
});

test("a folder of a newer format is refused, and not written to", async () => {
  const out = tempFolder();
  mkdirSync(join(out, ".tracecast"));
  writeFileSync(join(out, ".tracecast/format.json"), '{"version": 99}');
  await expect(run(writeText(USAGE), out)).rejects.toMatchObject({
    exitCode: 2,
    message: expect.stringMatching(/format version 99.*Upgrade tracecast/),
  });
  expect(entriesOf(out)).toEqual([".tracecast", ".tracecast/format.json"]);
});

test("a run with nothing to do finishes what a kill left of publishing", async () => {
  const [source, out] = [writeText(USAGE), tempFolder()];
  await run(source, out);
  const manifest = JSON.parse(readFileSync(join(out, "manifest.json"), "utf8"));
  rmSync(join(out, "manifest.json"));
  const halfMade = join(out, ".tracecast/builds/half-made");
  mkdirSync(halfMade);
  await run(source, out);
  expect(JSON.parse(readFileSync(join(out, "manifest.json"), "utf8")).stages).toEqual(manifest.stages);
  expect(existsSync(halfMade)).toBe(false);
});

describe("freshness", () => {
  const hoursAgo = (hours) => new Date(Date.now() - hours * 3_600_000);
  const check = async (name, source, set, out = tempFolder()) =>
    stageOf((await runPipeline(name, source, { out, set, select: "+freshness" })).record, "freshness")
      .warnings;

  test("old rows warn, then fail, even when nothing has changed, and a failure publishes nothing", async () => {
    const out = tempFolder();
    const table = (cpu) => `machine_id,ts,cpu\na,${hoursAgo(30).toISOString()},${cpu}\n`;
    const source = writeText(table(1));
    const warnings = async (set) => stageOf((await run(source, out, set)).record, "freshness").warnings;
    expect(await warnings({ "freshness.warn_h": 48, "freshness.fail_h": 72 })).toEqual([]);
    expect(await warnings({ "freshness.warn_h": 26 })).toEqual([
      expect.stringMatching(/newest row .* 30\.\d hours ago, past freshness.warn_h \(26\)/),
    ]);
    writeFileSync(source, table(2));
    await expect(warnings({ "freshness.fail_h": 26 })).rejects.toMatchObject({
      exitCode: 3,
      message: expect.stringContaining("past freshness.fail_h (26)"),
    });
    expect(await values(out, "SELECT cpu FROM machine_usage")).toEqual([[1]]);
  });

  test("by files, it goes by the time of modification, and sees a touch", async () => {
    const [source, out] = [writeText(USAGE), tempFolder()];
    const set = { "freshness.by": "files", "freshness.warn_h": 26 };
    expect(await check("machines", source, set, out)).toEqual([]);
    utimesSync(source, hoursAgo(50), hoursAgo(50));
    expect(await check("machines", source, set, out)).toEqual([
      expect.stringMatching(/newest file .* 50\.0 hours ago/),
    ]);
  });

  test.each([
    ["google-2011", () => writeTrace(finishedJob(1, 600, [7200])), "2011-05-02T01:00Z"],
    [
      "series",
      () =>
        writeSeries([
          ["a", "2024-01-01", 1],
          ["a", "2024-01-02", 2],
          ["a", "2024-01-03", ""],
        ]),
      "2024-01-02T00:00Z",
    ],
  ])("%s input has its newest row found", async (name, write, newest) => {
    expect(await check(name, write(), { "freshness.warn_h": 1 })).toEqual([
      expect.stringContaining(`is from ${newest}`),
    ]);
  });
});
