import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { beforeAll, describe, expect, test } from "vitest";
import { runPipeline as runFile } from "#dist/pipeline/run-pipeline.js";
import { dailyCycle, machineEvent, partPath, usage, writeTrace } from "../support/google-trace.js";
import {
  inThisThread,
  latestRecord,
  pipelineFile,
  runPipeline,
  tableDigests,
  tempFolder,
  tracecast,
  values,
} from "../support/tracecast.js";

const EVENTS = [
  ...dailyCycle(20),
  usage(700, 760, 1, 0, 0.1),
  usage(700, 760, 1, 1, 0.1),
  machineEvent(0, 5, 0),
];
const PIPELINE = pipelineFile("google-2011");
const TABLES = ["+jobs", "+requests_hourly"];

let source;
let out;
let clean;
beforeAll(async () => {
  source = writeTrace(EVENTS);
  ({ out } = await runPipeline("google-2011", source, { select: TABLES }));
  clean = tableDigests(out);
});

async function expectRefusal(args, code, ...phrases) {
  const result = await tracecast(["run", ...args, "--out", out, "--quiet"]);
  expect(result.code, result.stderr).toBe(code);
  expect(result.stderr).toMatch(/^tracecast: [^\n]+\n$/);
  for (const phrase of phrases) expect(result.stderr).toContain(phrase);
  expect(tableDigests(out)).toEqual(clean);
}

/** The same without the command line's start, for the many kinds of mistake and damage. */
async function expectError(file, options, code, ...phrases) {
  const error = await runFile(file, { out, executor: inThisThread, ...options }).catch((thrown) => thrown);
  expect(error.exitCode).toBe(code);
  expect(error.message).not.toContain("\n");
  for (const phrase of phrases) expect(error.message).toContain(phrase);
  expect(tableDigests(out)).toEqual(clean);
}

const expectBadData = (folder, ...phrases) => expectError(PIPELINE, { source: folder }, 3, ...phrases);

function withPart(table, change) {
  const copy = tempFolder();
  cpSync(source, copy, { recursive: true });
  const path = partPath(copy, table, 0);
  writeFileSync(path, change(readFileSync(path)));
  return { copy, path };
}

const asText = (change) => (bytes) => gzipSync(change(gunzipSync(bytes).toString()));

describe("usage and settings exit 2", () => {
  test.each([
    [
      ["--set", "labels.multiplyer=2"],
      'Unknown setting "labels.multiplyer". Did you mean "labels.multiplier"? Known there: multiplier',
    ],
    [["--fast"], "Unknown argument: fast"],
    [["--source", "twice"], "--source takes exactly one path"],
  ])("%j", (args, phrase) => expectRefusal([PIPELINE, "--source", source, ...args], 2, phrase));

  test.each([
    [{ set: ["labels.multiplier=lots"] }, 'labels.multiplier is "lots": expected number'],
    [{ set: ["time_zone=Mars/Olympus"] }, "expected a zone name"],
    [{ set: ["labels"] }, "expected key=value"],
    [{ select: ["task_lables+"] }, 'Unknown stage "task_lables"'],
  ])("%j", (options, phrase) => expectError(PIPELINE, { source, ...options }, 2, phrase));

  test("no source", () => expectError(PIPELINE, {}, 2, "Add --source"));

  test("a pipeline that is missing or is not YAML", async () => {
    const file = join(tempFolder(), "nightly.yaml");
    await expectError(file, {}, 2, `Cannot read the pipeline ${file}`);
    writeFileSync(file, "source:\n  format: [google-2011\n");
    await expectError(file, {}, 2, "is not valid YAML", "line 3");
  });
});

describe("bad data exits 3", () => {
  test("a missing or empty folder", async () => {
    await expectRefusal([PIPELINE, "--source", join(source, "nothing")], 3, "nothing does not exist");
    await expectBadData(tempFolder(), "has no task_events parts");
  });

  test.each([
    ["cut short", (bytes) => bytes.subarray(0, -20)],
    ["empty", () => ""],
    [
      "with a wrong checksum",
      (bytes) => bytes.map((byte, index) => (index === bytes.length - 6 ? byte ^ 1 : byte)),
    ],
  ])("a gzip file %s", async (_, change) => {
    const { copy, path } = withPart("task_events", change);
    await expectBadData(copy, path, "not a whole gzip file");
  });

  test.each([
    ["task_events", "soon,,1,0,,0,ana,0,1,0.5,0.25,0,0", "the field time"],
    ["task_events", "700000000,,1,0,,0", "too few fields"],
    ["task_events", "700000000,,1,0,,0,ana,0,1,0,5,0,25,0,0", "too many fields"],
    ["task_events", "700000000,,1,0,,9,ana,0,1,0.5,0.25,0,0", "the event type is 9, not 0 to 8"],
    ["task_events", "700000000,,1,0,,0,ana,0,1,nan,0.25,0,0", "the CPU request is not between"],
    ["task_events", "900000000000000000,,1,0,,0,ana,0,1,0.5,0.25,0,0", "over ten years"],
    ["job_events", ",,1,0,ana,0,name,logical", "the time is empty"],
    ["task_usage", "700000000,760000000,1,0,5,0.1,0.1", "too few fields"],
    ["task_usage", `700000000,760000000,1,0,5,high,0.1${",0".repeat(13)}`, "the field cpu_rate"],
    ["machine_events", "0,5,0,platform,-1,0.25", "the CPU capacity is not between"],
  ])("a malformed row in %s: %s", async (table, line, reason) => {
    const { copy, path } = withPart(
      table,
      asText((text) => text.replace("\n", `\n\n${line}\n`)),
    );
    await expectBadData(copy, `${path}, line 3: `, reason);
    expect(JSON.stringify(latestRecord(out))).not.toContain(line);
  });

  test("a part that is there twice, or has no number", async () => {
    const { copy, path } = withPart("task_events", (bytes) => bytes);
    writeFileSync(path.replace(".gz", ""), gunzipSync(readFileSync(path)));
    await expectBadData(copy, "has part 0 twice");
    writeFileSync(join(copy, "task_events", "more.csv"), "");
    await expectBadData(copy, "more.csv is not named like a part");
  });

  test("too little history for the paper's comparison says how much is needed", () =>
    expectError(
      PIPELINE,
      { source, set: ["comparison.repeats=1"] },
      3,
      "has 20 complete hourly buckets",
      "needs 48",
    ));

  test("a first run with too little history still leaves the tables that show why", async () => {
    const first = tempFolder();
    await expect(
      runPipeline("google-2011", source, { out: first, set: { "forecast.min_history": 21 } }),
    ).rejects.toMatchObject({ exitCode: 3 });
    expect(
      await values(first, "SELECT count(DISTINCT bucket_start) FROM requests_hourly WHERE is_complete"),
    ).toEqual([[20]]);
  });
});

test("with too little history for igru_sd alone, the other forecasts are made and a warning says so", async () => {
  const set = { "forecast.horizon": 2, "forecast.resources": "[cpu]" };
  const { out, record } = await runPipeline("google-2011", source, { select: "+skipped", set });
  expect(
    (await values(out, "SELECT DISTINCT model FROM forecasts WHERE model IN ('auto', 'igru_sd')")).flat(),
  ).toEqual(["auto"]);
  expect(record.stages.flatMap(({ warnings }) => warnings)).toEqual([
    expect.stringMatching(/^igru_sd made no forecast .* 48/),
  ]);
});

describe("the same data, stored another way, gives the same tables", () => {
  const results = (folder) => ({ ...tableDigests(folder), source_files: undefined });

  test("paths with spaces, quotes and glob characters", async () => {
    const parent = tempFolder();
    const odd = join(parent, `it's "a" [t]race*? {x}, class=y`);
    // Would match the name above if that were read as a pattern.
    mkdirSync(join(parent, `it's "a" traces! {x}, class=y`));
    writeTrace(EVENTS, { folder: join(odd, "in") });
    const run = await runPipeline("google-2011", join(odd, "in"), { out: join(odd, "out"), select: TABLES });
    expect(results(run.out)).toEqual(results(out));
    const counted = await tracecast([
      "query",
      "SELECT count(DISTINCT class) AS n FROM requests_hourly",
      "--out",
      run.out,
      "--format",
      "csv",
    ]);
    expect(counted.stdout).toBe("n\n3\n");
  });

  test("unpacked, with a byte-order mark and CRLF, and usage without its last column", async () => {
    const { copy } = withPart(
      "task_usage",
      asText((text) => text.replaceAll(",0,0\n", ",\n")),
    );
    const path = partPath(copy, "task_events", 0);
    writeFileSync(
      path.replace(".gz", ""),
      `\ufeff${gunzipSync(readFileSync(path)).toString().replaceAll("\n", "\r\n")}`,
    );
    rmSync(path);
    expect(results((await runPipeline("google-2011", copy, { select: TABLES })).out)).toEqual(results(out));
  });
});
