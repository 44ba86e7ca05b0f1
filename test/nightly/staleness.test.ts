import {
  appendFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { beforeAll, describe, expect, test } from "vitest";
import { packagePath } from "../../src/package-root.js";
import { dailyCycle, HOUR, partPath, writeTrace } from "../support/google-trace.js";
import {
  entriesOf,
  inThisThread,
  pipelineFile,
  sets,
  stagesRun,
  tableDigests,
  tempFolder,
  tracecast,
  values,
} from "../support/tracecast.js";

// The tests edit a copy of the product, and each undoes its change to the results or goes on from it.
const product = tempFolder("product");
const out = join(tempFolder(), "out");
let source;

const SMALL = sets({
  "network.epochs": 1,
  "network.window": 4,
  "network.outputs": 4,
  workers: 1,
  "forecast.horizon": 4,
  "forecast.resources": "[cpu]",
});

const command = (name, ...args) =>
  tracecast([name, pipelineFile("google-2011"), "--source", source, "--out", out, ...SMALL, ...args], {
    bin: join(product, "dist/cli/bin.cjs"),
  });

// Most tests load the copy into this process, which spares them the command line's start.
const load = (module) => import(join(product, "dist", module));
const optionsWith = (set) => ({ source, out, set: [...SMALL.filter((_, index) => index % 2), ...set] });
const reasonsOf = (stages) =>
  Object.fromEntries(
    stages.filter(({ reasons }) => reasons.length > 0).map(({ name, reasons }) => [name, reasons.join("; ")]),
  );

/** Why each stage ran, of those that did. */
async function run(selection = {}) {
  const { runPipeline } = await load("pipeline/run-pipeline.js");
  const { performHere } = await load("runner/perform.js");
  const executor = {
    ...inThisThread,
    perform: (assignment) => performHere({ ...assignment, memoryMb: 1000 }),
  };
  const { record } = await runPipeline(pipelineFile("google-2011"), {
    ...optionsWith([]),
    ...selection,
    executor,
  });
  return reasonsOf(record.stages);
}
const ran = async (selection) => Object.keys(await run(selection));

async function statusOf(...set) {
  const pipeline = (await load("pipeline/load-pipeline.js")).loadPipeline(
    pipelineFile("google-2011"),
    optionsWith(set),
  );
  const stages = await (await load("pipeline/stages.js")).stagesOf(pipeline);
  const request = (await load("pipeline/run-pipeline.js")).requestOf(pipeline, stages, {});
  return reasonsOf(await (await load("runner/status.js")).stageStatuses(request));
}

async function withEdit(path, edit, check) {
  const before = readFileSync(join(product, path));
  writeFileSync(join(product, path), edit(before.toString("latin1")), "latin1");
  await check().finally(() => writeFileSync(join(product, path), before));
}

beforeAll(() => {
  for (const name of ["dist", "sql", "pipelines", "package.json"])
    cpSync(packagePath(name), join(product, name), { recursive: true });
  symlinkSync(packagePath("node_modules"), join(product, "node_modules"));
  source = writeTrace(dailyCycle(20), { cuts: [10 * HOUR, 18 * HOUR] });
});

test("a dry run writes nothing", async () => {
  expect((await command("run", "--dry-run")).stdout).toMatch(/^forecasts +stale: not built yet$/m);
  expect(existsSync(out)).toBe(false);
});

test("a stage alone needs its inputs built", async () => {
  await expect(run({ select: ["jobs"] })).rejects.toMatchObject({
    exitCode: 2,
    message: expect.stringContaining("Use --select +jobs"),
  });
});

test("a second run has nothing to do", async () => {
  expect(await ran()).toContain("forecasts");
  const besideRecords = () => entriesOf(out).filter((name) => !name.startsWith("runs"));
  const files = besideRecords();
  expect(stagesRun(await command("run", "--verbose"))).toEqual([]);
  const { stdout } = await command("status");
  expect(stdout).toMatch(/^forecasts +up to date$/m);
  expect(stdout).not.toContain("stale");
  expect(besideRecords()).toEqual(files);
});

describe("what makes a stage stale", () => {
  test("a setting, for the stages that use it and those that follow", async () => {
    const stale = await statusOf("labels.multiplier=2");
    expect(stale.task_labels).toBe("setting changed (labels.multiplier: 1.5 to 2)");
    expect(stale.users).toBe("follows jobs");
    expect(stale.tasks).toBeUndefined();
    expect(await statusOf("workers=7")).toEqual({});
  });

  test("its SQL; the stages after it stay if its output does", async () => {
    appendFileSync(join(product, "sql/demand/labels/jobs.sql"), "-- A remark.\n");
    expect((await statusOf()).jobs).toBe("SQL changed (sql/demand/labels/jobs.sql)");
    expect(await ran()).toEqual(["jobs"]);
  });

  test.each([
    "dist/models/history.js",
    "dist/models/network/kernel.wasm",
    "dist/models/network/shards/helper.js",
  ])("code that it loads: %s", (path) =>
    withEdit(
      path,
      (code) => `${code}\n`,
      async () => {
        const stale = await statusOf();
        expect(stale.train_others).toBe("code changed");
        expect(stale.task_labels).toBeUndefined();
      },
    ),
  );

  test("the installed version of a library that it loads", async () => {
    // Node finds this one before those that the copy shares.
    const library = join(product, "dist/node_modules/ml-matrix");
    mkdirSync(library, { recursive: true });
    writeFileSync(join(library, "package.json"), '{"version": "99.0.0"}');
    const stale = await statusOf().finally(() => rmSync(dirname(library), { recursive: true }));
    expect([stale.train_others, stale.task_labels]).toEqual(["code changed", undefined]);
  });

  test("not a file that was only touched", async () => {
    utimesSync(partPath(source, "task_events", 0), new Date(), new Date(0));
    expect(await ran()).toEqual([]);
  });

  test("a file's content, even with its old modification time", async () => {
    const path = partPath(source, "job_events", 1);
    const { atime, mtime } = statSync(path);
    writeFileSync(path, gzipSync(gunzipSync(readFileSync(path)).toString().replaceAll("ana", "eve")));
    utimesSync(path, atime, mtime);
    expect((await statusOf()).ingest_job_events).toBe("file changed (part-00001-of-00500.csv.gz)");
    expect(await ran()).toEqual([
      "ingest_job_events",
      "rejects",
      "source_files",
      "job_batches",
      "task_labels",
      "job_requests",
      "jobs",
      "users",
      ...["plan", "warnings", "backtests", "machines"].map((name) => `straggler_${name}`),
      "waste_by_job",
      "report",
    ]);
    expect((await values(out, "SELECT owner FROM users")).flat()).toEqual(["ana", "eve"]);
  });

  test("a file that goes, and one that arrives", async () => {
    const path = partPath(source, "task_events", 2);
    const [content, before] = [readFileSync(path), tableDigests(out)];
    rmSync(path);
    expect((await run({ select: ["+task_labels"] })).ingest_task_events).toBe(
      "removed (part-00002-of-00500.csv.gz)",
    );
    expect(tableDigests(out).task_labels).not.toEqual(before.task_labels);
    writeFileSync(path, content);
    expect((await run()).ingest_task_events).toBe("new file (part-00002-of-00500.csv.gz)");
    expect(tableDigests(out)).toEqual(before);
  });
});

test("a selection runs just its stages, and leaves the other tables in place", async () => {
  const before = tableDigests(out);
  expect(stagesRun(await command("run", "--verbose", "--force", "--select", "jobs"))).toEqual(["jobs"]);
  expect(await ran({ force: true, select: ["straggler_backtests+"] })).toEqual([
    "straggler_backtests",
    "straggler_scores",
    "report",
  ]);
  expect(await ran({ force: true, select: ["+machines"] })).toEqual(["ingest_machine_events", "machines"]);
  expect(tableDigests(out)).toEqual(before);
});

test("a deleted table comes back without a rerun", async () => {
  const before = tableDigests(out);
  rmSync(join(out, "tables/jobs"), { recursive: true });
  expect(await statusOf()).toEqual({ jobs: "built but not published" });
  expect(await ran()).toEqual([]);
  expect(tableDigests(out)).toEqual(before);
});

test.each([
  [
    "sql/demand/labels/users.sql",
    "GROUP BY owner",
    "GROUP BY owner, job_id",
    "users failed the audit sql/stages/unique_key.sql",
  ],
  [
    "sql/demand/labels/task_labels.sql",
    "(duration_us / 1e6)",
    "(-duration_us / 1e6)",
    "no_negative_duration",
  ],
  ["sql/demand/requests/requests.sql", "('straggler'), ", "", "classes_add_up"],
  ["sql/demand/labels/users.sql", "FROM jobs", "FROM nowhere", "Stage users failed"],
])("a broken %s exits 1 and publishes nothing", async (path, from, to, message) => {
  const before = tableDigests(out);
  await withEdit(
    path,
    (sql) => sql.replace(from, to),
    () => expect(run()).rejects.toMatchObject({ exitCode: 1, message: expect.stringContaining(message) }),
  );
  expect(tableDigests(out)).toEqual(before);
});
