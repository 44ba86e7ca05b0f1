// Runs with --from, and diff.

import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { lockFolder } from "#dist/runner/lock.js";
import { finishedJob, HOUR, partPath, writeTrace } from "../support/google-trace.js";
import {
  copyOf,
  latestRecord,
  stageOf,
  tableContents,
  tableDigests,
  tempFolder,
  tracecast,
  values,
} from "../support/tracecast.js";
import { HOURS, newSite, performed, run, snapshot, succeeds } from "./site.js";

const site = newSite();
const [out, exp, clean] = ["out", "exp", "clean"].map((name) => join(site, name));
const TRIAL = ["--set", "labels.multiplier=4"];
const fails = (...args) => tracecast(["run", "pipeline.yaml", ...args], { cwd: site });
let before;

beforeAll(async () => {
  await Promise.all([run(site), run(site, "--out", "clean", ...TRIAL)]);
  // The site rotates its first day away.
  for (const table of ["task_events", "job_events", "task_usage"])
    rmSync(partPath(join(site, "trace"), table, 0));
  await run(site);
  // As the nightly run would.
  const unlock = await lockFolder(out);
  await run(site, "--from", "out", "--out", "exp", ...TRIAL).finally(unlock);
  before = snapshot(out);
});

test("an experiment reads no raw file, has the retained ones, and equals a clean run", async () => {
  expect(performed(exp)[0]).toBe("task_labels");
  expect(performed(exp)).not.toContain("load_hourly");
  expect(stageOf(latestRecord(exp), "ingest_task_events")).toMatchObject({
    status: "up_to_date",
    units: 3,
    units_run: 0,
    units_borrowed: 2,
  });
  expect(tableDigests(exp)).toEqual(tableDigests(clean));
});

test("it goes on without the lender, and back to the lender's results without running", async () => {
  const copy = copyOf(exp);
  await run(site, "--out", copy, ...TRIAL);
  expect(performed(copy)).toEqual([]);
  expect(await succeeds(site, "status", "pipeline.yaml", "--from", "out", "--out", copy)).toMatch(
    /^jobs +up to date, once borrowed$/m,
  );
  await run(site, "--from", "out", "--out", copy);
  expect(performed(copy).filter((name) => !/history|kept_|report/.test(name))).toEqual([]);
  expect(tableDigests(copy)).toEqual(tableDigests(out));
  expect(snapshot(out)).toEqual(before);
});

test("a selection takes along what it needs, and a unit that the lender is replacing runs anew", async () => {
  const [lender, trial] = [copyOf(out), join(tempFolder(), "trial")];
  const [unit] = readdirSync(join(lender, ".tracecast/work/tasks")).filter((name) =>
    name.startsWith("unit-"),
  );
  const file = join(lender, ".tracecast/work/tasks", unit, "tasks.parquet");
  writeFileSync(file, readFileSync(file).reverse());
  rmSync(join(lender, ".tracecast/work/attempts/stage.json"));
  await run(
    site,
    "--from",
    lender,
    "--out",
    trial,
    "--select",
    "train_straggler",
    "--set",
    "network.straggler.epochs=2",
  );
  expect(performed(trial)).toEqual(["tasks", "train_straggler"]);
  expect(tableDigests(trial).task_labels).toEqual(tableDigests(out).task_labels);
});

test("what the lender retains later reaches an experiment that is run again", async () => {
  const [lender, trial] = [copyOf(out), copyOf(exp)];
  const source = join(site, "trace");
  const added = writeTrace(finishedJob(900, 700 + HOURS * HOUR, [10, 10]), { cuts: [0, 0, 0] });
  const paths = ["task_events", "job_events"].map((table) => [
    partPath(added, table, 3),
    partPath(source, table, 3),
  ]);
  for (const [from, to] of paths) writeFileSync(to, readFileSync(from));
  await run(site, "--out", lender, "--select", "+tasks", "--select", "ingest_job_events");
  for (const [, path] of paths) rmSync(path);
  await run(site, "--from", lender, "--out", trial, "--select", "attempts");
  expect(await values(trial, "SELECT count(*) FROM attempts WHERE job_id = 900")).toEqual([[2]]);
  expect((await tableContents(trial)).attempts).toEqual((await tableContents(lender)).attempts);
  const { inputs } = JSON.parse(await succeeds(site, "diff", "out", trial, "--format", "json"));
  expect(inputs).toContainEqual({ file: "task_events/part-00003-of-00500.csv.gz", change: "only in second" });
});

test.each([
  [["--from", "out"], "Name a folder outside it with --out"],
  [["--from", "out", "--out", "out/tables/../exp"], "Name a folder outside it with --out"],
  [["--from", "trace", "--out", "other"], "is no output folder"],
])("%s is refused, and writes nothing", async (args, message) => {
  expect(await fails(...args)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  expect(snapshot(out)).toEqual(before);
  expect(existsSync(join(site, "other"))).toBe(false);
});

test("another cluster's input does not get the lender's retained files", async () => {
  const other = writeTrace(
    Array.from({ length: 20 }, (_, hour) =>
      finishedJob(5000 + hour, 650 + hour * HOUR, [60], { user: "bo" }),
    ).flat(),
  );
  expect(await fails("--from", "out", "--out", tempFolder(), "--source", other)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("contradicts what is stored"),
  });
});

test("diff has the settings, the rows, the flipped labels and the scores", async () => {
  const diff = JSON.parse(await succeeds(site, "diff", "out", "exp", "--format", "json"));
  expect(diff).toMatchObject({
    settings: [{ setting: "labels.multiplier", first: 1.5, second: 4 }],
    inputs: [],
  });
  expect(diff.tables).toContainEqual({
    table: "task_labels",
    first_rows: 241,
    second_rows: 241,
    removed: HOURS,
    added: HOURS,
    other_columns: [],
  });
  expect(diff.same_tables).toEqual(expect.arrayContaining(["attempts", "load_hourly"]));
  const mae = "SELECT mae FROM leaderboard WHERE unique_id = 'cpu_hourly' AND model = 'igru_sd'";
  const [[[first]], [[second]]] = await Promise.all([values(out, mae), values(exp, mae)]);
  expect(diff.scores).toContainEqual({
    subject: "cpu_hourly",
    model: "igru_sd",
    measure: "MAE",
    first,
    second,
  });

  const text = await succeeds(site, "diff", "exp", "out");
  expect(text).toMatch(/^ +labels\.multiplier +4 +1\.5$/m);
  expect(text).toMatch(
    /true to false +false to true.*\n.*\n +is_straggler +0 +60 .*\n +is_long_tail +0 +60 /,
  );
  expect(await succeeds(site, "diff", "exp", "clean")).toMatch(
    /Settings: the same.*Tables: all \d+ have the same rows.*none flipped.*none moved/s,
  );
});
