// What only a real process shows: signals, the lock, and cron's bare surroundings.

import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { open } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test, vi } from "vitest";
import { hourlyRows, noisyCycle, writeSeries } from "../support/series-table.js";
import {
  BIN,
  latestRecord,
  pipelineFile,
  runPipeline,
  sets,
  stageOf,
  tempFolder,
  tracecast,
  values,
} from "../support/tracecast.js";

const usageOf = (machine) => `machine_id,ts,cpu\n${machine},2024-01-01,1\n`;
const argsFor = (name, source, out, ...more) => [
  "run",
  pipelineFile(name),
  "--source",
  source,
  "--out",
  out,
  "--quiet",
  ...more,
];
const records = (out) =>
  readdirSync(join(out, "runs"))
    .filter((name) => name !== "latest.json")
    .sort()
    .map((name) => JSON.parse(readFileSync(join(out, "runs", name), "utf8")));

function start(args) {
  const child = spawn(process.execPath, [BIN, ...args]);
  onTestFinished(() => void child.kill("SIGKILL"));
  let stderr = "";
  child.stderr.on("data", (text) => {
    stderr += text;
  });
  const closed = once(child, "close");
  const stop = async (signal) => {
    child.kill(signal);
    return { signal: (await closed)[1], stderr };
  };
  return { pid: child.pid, stop };
}

/** A run that has read one file, and waits for ever on the second, which is a pipe. */
async function stuckRun() {
  const [source, out] = [tempFolder(), tempFolder()];
  const pipe = join(source, "b.csv");
  writeFileSync(join(source, "a.csv"), usageOf("a"));
  execFileSync("mkfifo", [pipe]);
  const args = argsFor("machines", source, out, "--set", "workers=1");
  const run = start(args);
  const writer = await open(pipe, "w");
  onTestFinished(() => writer.close());

  async function expectResumed() {
    rmSync(pipe);
    writeFileSync(pipe, usageOf("b"));
    const { record } = await runPipeline("machines", source, { out, select: "+machine_usage" });
    expect(stageOf(record, "ingest_machine_table")).toMatchObject({ units: 2, units_run: 1 });
    expect(await values(out, "SELECT machine_id FROM machine_usage")).toEqual([["a"], ["b"]]);
    expect(
      readdirSync(join(out, ".tracecast")).filter((name) => /staging|scratch|holder/.test(name)),
    ).toEqual([]);
  }
  return { ...run, args, out, expectResumed };
}

test("a second run exits 4 and names the holder, whose lock dies with it", async () => {
  const { pid, stop, args, out, expectResumed } = await stuckRun();
  expect(await tracecast(args)).toMatchObject({
    code: 4,
    stderr: expect.stringContaining(`process ${pid} on`),
  });
  expect(latestRecord(out)).toMatchObject({ pid, status: "running" });
  await stop("SIGKILL");
  await expectResumed();
  expect(records(out).map(({ status, exit_code }) => [status, exit_code])).toEqual([
    ["killed", null],
    ["failed", 4],
    ["succeeded", 0],
  ]);
  expect(records(out)[0].stages[0].status).toBe("killed");
});

test("SIGINT stops a run in the middle of a file, and the next goes on from there", async () => {
  const { stop, out, expectResumed } = await stuckRun();
  expect(await stop("SIGINT")).toEqual({
    signal: "SIGINT",
    stderr: expect.stringMatching(/^tracecast: Stopped by SIGINT.*\n$/),
  });
  expect(latestRecord(out)).toMatchObject({ status: "interrupted", exit_code: 130 });
  await expectResumed();
});

test("SIGTERM stops a training that would take hours", async () => {
  const out = tempFolder();
  const endless = sets({
    "forecast.models": "[gru]",
    "network.epochs": 100_000,
    "network.units": 256,
    workers: 1,
  });
  const { stop } = start(argsFor("series", writeSeries(hourlyRows("a", noisyCycle(100))), out, ...endless));
  await vi.waitFor(() => expect(stageOf(latestRecord(out), "train_others").status).toBe("running"), {
    timeout: 120_000,
  });
  expect((await stop("SIGTERM")).signal).toBe("SIGTERM");
  expect(latestRecord(out)).toMatchObject({ status: "interrupted", exit_code: 143 });
  expect(stageOf(latestRecord(out), "train_others").status).toBe("interrupted");
});

test("--quiet is silent from another folder with a bare environment, but for a warning", async () => {
  const site = tempFolder();
  writeFileSync(join(site, "usage.csv"), usageOf("a"));
  writeFileSync(
    join(site, "nightly.yaml"),
    "source: {format: machine-table, path: usage.csv}\nout: results\nlimits: {spill_folder: spill}\n",
  );
  const cwd = tempFolder();
  const cron = (...more) =>
    promisify(execFile)(
      process.execPath,
      [BIN, "run", join(site, "nightly.yaml"), "--quiet", "--select", "+machine_usage", ...more],
      { cwd, env: { PATH: "/nonexistent" } },
    );
  expect(await cron()).toEqual({ stdout: "", stderr: "" });
  expect(await values(join(site, "results"), "SELECT cpu FROM machine_usage")).toEqual([[1]]);
  expect(readdirSync(cwd)).toEqual([]);
  expect(await cron("--set", "freshness.warn_h=26")).toEqual({
    stdout: "",
    stderr: expect.stringMatching(/^tracecast: Warning: .*freshness.warn_h.*\n$/),
  });
});
