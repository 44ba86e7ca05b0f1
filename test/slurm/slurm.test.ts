import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, onTestFinished, test } from "vitest";
import { withDatabase, writeParquet } from "#dist/tables/database.js";
import { packagePath } from "../../src/package-root.js";
import { runCommand, tableDigests, tempFolder, values } from "../support/tracecast.js";
import { iso, linesOf, writeFiles } from "../support/workload.js";
import { dumpNightly, reportedCoreSeconds } from "./accounting.js";
import { killNode, liveJobs, logLines, reviveNode, slurm, startRun, taskOn, until } from "./cluster.js";

const TRACES = process.env.TRACECAST_TRACES;
const REAL_DAY = TRACES && TRACES !== "none" ? join(TRACES, "google-2011") : undefined;
/** Shorter training changes nothing about where it runs. */
const BRIEF = {
  "network.epochs": 5,
  "forecast.resources": "[cpu]",
  "forecast.horizon": 48,
  "backtest.buckets": 48,
  "forecast.days": 10,
};
const nodesOf = ({ stages }) => [...new Set(stages.flatMap(({ nodes }) => nodes))].sort();
const startsIn = (out) =>
  logLines(out)
    .filter((line) => line.endsWith(": started"))
    .map((line) => line.split(" ")[2]);

afterEach(() => until(() => liveJobs() === ""));

describe.each([
  ["the sample", "sample", packagePath("data-samples", "google-2011")],
  ["the real Google day", "google-2011-short", REAL_DAY],
])("%s", (_, pipeline, source) => {
  let local;
  const localTables = async () =>
    (local ??= tableDigests((await runCommand(pipeline, source, { set: BRIEF })).out));

  test.skipIf(!source)(
    "gives the tables and forecasts of a local run, byte for byte, from both nodes",
    async () => {
      const { out, ended } = startRun(pipeline, source, { set: { ...BRIEF, "slurm.in_place_s": 10 } });
      const [{ code, stderr, record }, expected] = await Promise.all([ended, localTables()]);
      expect(code, stderr).toBe(0);
      expect(tableDigests(out)).toEqual(expected);
      expect(nodesOf(record)).toEqual(["n1", "n2"]);
      expect(record.stages.find(({ name }) => name === "users")).toMatchObject({ status: "ran", nodes: [] });
      expect(existsSync(join(out, "report.html"))).toBe(true);
    },
  );

  test.runIf(pipeline === "sample")("and does so with a node killed midway", async () => {
    const { out, ended } = startRun(pipeline, source, { set: { ...BRIEF, "slurm.in_place_s": 10 } });
    await until(() => logLines(out).some((line) => / n2 .*: started$/.test(line)));
    killNode("n2", await until(() => taskOn("n2")));
    const { code, stderr, record } = await ended;
    await reviveNode("n2");
    expect(code, stderr).toBe(0);
    expect(tableDigests(out)).toEqual(await localTables());
    expect(record.stages.reduce((sum, { retries }) => sum + retries, 0)).toBeGreaterThan(0);
    expect(stderr).toContain("Units that the cluster lost, and that ran again");
  });
});

/** Small dumps, each with one job. */
const dumps = (count, others = {}) =>
  writeFiles({
    ...Object.fromEntries(
      Array.from({ length: count }, (_, day) => [
        `d${day}`,
        linesOf(
          [
            ["JobID", "Submit", "ReqCPUS"],
            [day + 1, iso(day * 3600), 2],
          ],
          "|",
        ),
      ]),
    ),
    ...others,
  });
const ONE_EACH = { "slurm.in_place_s": 0, "slurm.pack_s": 0.1 };
const INGEST = "ingest_sacct";

test("more tasks than the cluster allows in an array go in several, and paths and settings stay data", async () => {
  const out = join(tempFolder(), `it's "a" $(touch x) %j out`);
  const set = {
    ...ONE_EACH,
    "slurm.partition": "batch",
    "slurm.account": "'a; touch b'",
    "slurm.time": 7,
    "slurm.max_tasks": 2,
  };
  const { code, stderr, record } = await startRun("slurm", dumps(7), { out, set, select: INGEST }).ended;
  expect(code, stderr).toBe(0);
  expect(record.stages).toMatchObject([{ units_run: 7, rows: 14 }]);
  const tasks = slurm("squeue", "--noheader", "--array", "--states=all", "--format=%F|%l|%m|%a")
    .split("\n")
    .filter((line) => line.endsWith("|7:00|4000M|a; touch b"));
  expect([tasks.length, new Set(tasks).size]).toEqual([7, 2]);
});

test("bad input is not retried, and its message is the local one with the log", async () => {
  const { out, ended } = startRun("slurm", dumps(1, { bad: "JobID|Submit|ReqCPUS\n1|soon|1\n" }), {
    set: ONE_EACH,
    select: INGEST,
  });
  const { code, stderr } = await ended;
  expect(code).toBe(3);
  const [, log] = /bad, line 2: Submit is text.* Its log is (.*)/.exec(stderr);
  expect(readFileSync(log, "utf8")).toContain("Submit is text");
  expect(startsIn(out).filter((unit) => unit === "bad:")).toHaveLength(1);
});

test("a unit that is lost every time fails after its retries", async () => {
  const { out, ended } = startRun("slurm", dumps(1), {
    set: { ...ONE_EACH, "slurm.retries": 1 },
    select: INGEST,
  });
  const killed = new Set();
  while (killed.size < 2) {
    const { pid } = await until(() => ["n1", "n2"].map(taskOn).find((task) => task && !killed.has(task.pid)));
    process.kill(pid, "SIGKILL");
    killed.add(pid);
  }
  const { code, stderr } = await ended;
  expect(code).toBe(1);
  expect(stderr).toMatch(
    /Stage ingest_sacct \(d0\) failed: its Slurm task ended in FAILED, on the last of 2 tries.*Its log is /,
  );
  expect(existsSync(join(out, "tables"))).toBe(false);
});

test("what Slurm refuses, or would never start, ends the run", async () => {
  const run = (set) => startRun("slurm", dumps(1), { set: { ...ONE_EACH, ...set }, select: INGEST }).ended;
  expect((await run({ "slurm.partition": "none" })).stderr).toMatch(/sbatch failed: .*invalid partition/i);
  expect(await run({ "slurm.time": 500 })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("PartitionTimeLimit"),
  });
});

test.each([
  ["JobHeld", { "slurm.options": "[--hold]" }],
  ["PartitionDown", { "slurm.partition": "down" }],
  ["Partition(NodeLimit|Config)", { "slurm.partition": "wide" }],
])("a job that waits for %s is given up at slurm.blocked_s", async (reason, where) => {
  const set = { ...ONE_EACH, ...where, "slurm.blocked_s": 3 };
  const { code, stderr } = await startRun("slurm", dumps(1), { set, select: INGEST }).ended;
  expect(code).toBe(1);
  expect(stderr).toMatch(new RegExp(`has waited .* in Slurm: ${reason}.*slurm.blocked_s`));
});

test("under a QOS's limit on submitted jobs, it waits and then sends fewer, to the cluster that is named", async () => {
  const other = () =>
    slurm("sbatch", "--parsable", "--qos=two", "--hold", "--output=/dev/null", "--wrap=true");
  const others = [other(), other()];
  const set = { ...ONE_EACH, "slurm.options": "[--qos=two, --clusters=test]" };
  const { driver, ended } = startRun("slurm", dumps(3), { set, select: INGEST });
  let said = "";
  driver.stderr.on("data", (text) => {
    said += text;
  });
  await until(() => said.includes("waits in Slurm: QOSMaxSubmitJobPerUserLimit"));
  slurm("scancel", ...others);
  const { code, stderr, record } = await ended;
  expect(code, stderr).toBe(0);
  expect(record.stages).toMatchObject([{ units_run: 3, retries: 0 }]);
});

test("a task that reaches its time limit says which setting to raise", async () => {
  const set = { ...ONE_EACH, "slurm.retries": 0 };
  const { ended } = startRun("slurm", dumps(1), { set, select: INGEST });
  process.kill((await until(() => taskOn("n1") ?? taskOn("n2"))).pid, "SIGSTOP");
  slurm("scontrol", "update", `JobId=${liveJobs()}`, "EndTime=now+2");
  expect(await ended).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/ended in TIMEOUT. Raise slurm.time/),
  });
});

test("Ctrl-C cancels the run's jobs", async () => {
  const { driver, ended } = startRun("slurm", dumps(1), {
    set: { ...ONE_EACH, "slurm.options": "[--hold]" },
    select: INGEST,
  });
  await until(liveJobs);
  driver.kill("SIGINT");
  expect(await ended).toMatchObject({ signal: "SIGINT", record: { status: "interrupted" } });
  expect(liveJobs()).toBe("");
});

test("a restarted driver takes up what was finished without it, and ends what was not", async () => {
  const source = dumps(4);
  const first = startRun("slurm", source, {
    set: { ...ONE_EACH, "slurm.options": "[--hold]" },
    select: INGEST,
  });
  const [job] = (await until(liveJobs)).split("_");
  first.driver.kill("SIGKILL");
  await first.ended;
  slurm("scontrol", "release", `${job}_[0-1]`);
  await until(() => liveJobs() === `${job}_[2-3%50]`);

  const { code, stderr, record } = await startRun("slurm", source, {
    out: first.out,
    set: ONE_EACH,
    select: INGEST,
  }).ended;
  expect(code, stderr).toBe(0);
  expect(record.stages).toMatchObject([{ units: 4, rows: 8 }]);
  expect(startsIn(first.out).sort()).toEqual(["d0:", "d1:", "d2:", "d3:"]);
  expect(slurm("squeue", "--noheader", "--states=CANCELLED", "--format=%F").split("\n")).toContain(job);
});

test("a job with a third of all tasks is labelled within a small memory limit", async () => {
  const source = join(tempFolder(), "tasks.parquet");
  const sql = `SELECT CASE WHEN range % 3 = 0 THEN 0 ELSE range // 30 + 1 END AS job, range AS task, 1772582400 + range // 100 AS submit,
    submit AS start, submit + CASE WHEN range % 300 = 0 THEN 900 ELSE 60 END AS "end", 1 AS cpu FROM range(600000)`;
  await withDatabase({}, (db) => writeParquet(db, sql, source));
  const set = { "slurm.memory_mb": 600, "limits.batch_rows": 200_000, "slurm.in_place_s": 0.5 };
  const { out, ended } = startRun("tasks", source, { set, select: "+jobs" });
  const { code, stderr, record } = await ended;
  expect(code, stderr).toBe(0);
  expect(record.stages.find(({ name }) => name === "task_labels").nodes).not.toEqual([]);
  // This cluster does not enforce the limit, so the tasks' own figures are held to it.
  const peaksMib = logLines(out)
    .flatMap((line) => /Peak memory: (\d+)/.exec(line)?.[1] ?? [])
    .map(Number);
  expect(peaksMib.length).toBeGreaterThan(2);
  expect(Math.max(...peaksMib)).toBeLessThan(600);
  expect(await values(out, "SELECT tasks, stragglers FROM jobs WHERE job_id = '0'")).toEqual([
    [200_000, 2000],
  ]);
});

test("the documented dump of a real slurmdbd gives each request once, and the core-hours of sreport", async () => {
  // A resize leaves scripts in the job's folder.
  const inFolder = `--chdir=${tempFolder()}`;
  const submit = (script, ...options) =>
    slurm("sbatch", "--parsable", "--output=/dev/null", inFolder, ...options, "--wrap", script);
  const resized = submit("sleep 3; scontrol update JobId=$SLURM_JOB_ID NumNodes=1; sleep 3", "--nodes=2");
  const array = submit("sleep $((1 + SLURM_ARRAY_TASK_ID))", "--array=0-2", "--job-name=two\nlines|x");
  const requeued = submit(
    'sleep 3; [ -n "$SLURM_RESTART_COUNT" ] || { scontrol requeue $SLURM_JOB_ID; sleep 60; }',
  );
  const held = submit("true", "--hold", "--array=0-3");
  const cancelled = submit("true", "--nodes=2");
  onTestFinished(() => void slurm("scancel", "--partition=batch"));
  slurm("scancel", cancelled);
  const stateOf = (job) => slurm("sacct", "--noheader", "--allocations", `--jobs=${job}`, "--format=State");
  await until(
    () =>
      [resized, requeued].every((job) => stateOf(job).endsWith("COMPLETED")) &&
      liveJobs() === `${held}_[0-3]`,
  );

  const source = dumpNightly();
  slurm("scancel", held);
  const { out } = await runCommand("slurm", source, { select: ["+jobs", "+waste_by_account"] });
  const sql = `SELECT job_id, sum(submits), list(state ORDER BY task_index, attempt) FROM attempts WHERE job_id::INTEGER >= ${resized} GROUP BY job_id ORDER BY job_id::INTEGER`;
  expect(await values(out, sql)).toEqual([
    [resized, 1, ["resized", "completed"]],
    [array, 3, Array(3).fill("completed")],
    [requeued, 2, ["requeued", "completed"]],
    [held, 4, Array(4).fill("waiting")],
    [cancelled, 1, ["cancelled"]],
  ]);
  const [[ours]] = await values(out, "SELECT round(3600 * sum(cpu_held_h)) FROM waste_by_account");
  expect(ours).toBeGreaterThan(15);
  // Where a resized job's next record keeps the first start, sreport counts its remaining core twice until the change.
  const times = slurm(
    "sacct",
    "--noheader",
    "--allocations",
    "--parsable2",
    `--jobs=${resized}`,
    "--format=Submit,Start",
  );
  const [changed, started] = times.split("\n").at(-1).split("|").map(Date.parse);
  expect(ours + (changed - started) / 1000).toBe(reportedCoreSeconds());
});
