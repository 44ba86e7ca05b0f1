// What login nodes and shared disks restrict.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { finishedJob, writeTrace } from "../support/google-trace.js";
import {
  BIN,
  latestRecord,
  resultTables,
  runCommand,
  tableDigests,
  tempFolder,
  tracecast,
} from "../support/tracecast.js";

const library = join(tempFolder(), "lacking.so");
execFileSync("cc", ["-shared", "-fPIC", "-o", library, join(import.meta.dirname, "lacking-calls.c"), "-ldl"]);
const lacking = (LACKING) => ({ env: { LD_PRELOAD: library, LACKING } });
const source = writeTrace(finishedJob(1, 700, [10, 10, 90]));
const select = "+task_labels";

test("without hard links, the same tables are published as copies", async () => {
  const { out } = await runCommand("google-2011", source, { select, ...lacking("hard links") });
  expect(statSync(resultTables(out).task_labels[0]).nlink).toBe(1);
  expect(tableDigests(out)).toEqual(tableDigests((await runCommand("google-2011", source, { select })).out));
});

test.each(["locks", "symbolic links"])("without %s, a run says so before any work", async (feature) => {
  const [fresh, used] = [
    tempFolder(),
    (await runCommand("google-2011", source, { select: "ingest_job_events" })).out,
  ];
  for (const out of [fresh, used]) {
    const run = await tracecast(["run", "google-2011", "--source", source, "--out", out], lacking(feature));
    expect(run).toMatchObject({ code: 2, stderr: expect.stringContaining(`${out} has no ${feature}`) });
    expect(existsSync(join(out, ".tracecast", "work", "ingest_task_events"))).toBe(false);
  }
});

function demoWithin8Gb() {
  const out = tempFolder();
  const limited = ["-c", 'ulimit -v 8000000 && exec "$@"', "sh", process.execPath, BIN, "demo", "--out", out];
  const child = spawn("sh", limited, { stdio: ["ignore", "ignore", "pipe"] });
  return { out, child, ended: Promise.all([once(child, "close"), child.stderr.toArray()]) };
}

test("the demo runs under ulimit -v of 8 GB", async () => {
  const { out, ended } = demoWithin8Gb();
  const [[code], stderr] = await ended;
  expect(code, stderr.join("")).toBe(0);
  expect(existsSync(join(out, "report.html"))).toBe(true);
});

test.each(["SIGTERM", "SIGKILL"])("and ends there by %s, with all that it started", async (signal) => {
  const { out, child, ended } = demoWithin8Gb();
  await vi.waitUntil(() => existsSync(join(out, ".tracecast", "work")), { timeout: 60_000 });
  child.kill(signal);
  // The pipe closes only once no process holds it.
  expect((await ended)[0]).toEqual([null, signal]);
  expect(latestRecord(out).status).toBe(signal === "SIGTERM" ? "interrupted" : "running");
});
