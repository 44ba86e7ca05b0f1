import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { hourlyJobs, QUICK_SERIES, requested, sacctText, totalsOf } from "../support/nights.js";
import {
  copyOf,
  entriesOf,
  runPipeline,
  tableDigests,
  tempFolder,
  tracecast,
  values,
} from "../support/tracecast.js";
import { writeFiles } from "../support/workload.js";

const source = tempFolder();
const set = { ...QUICK_SERIES, "source.retain": true };
const run = (out, from = source, force = false) =>
  runPipeline("slurm", from, { out, set, select: "+history_scores", force });
const prune = (out, ...args) => tracecast(["prune", "--out", out, ...args]);
const stored = (out) => entriesOf(join(out, "store"));
const runsShown = async (out) =>
  (await values(out, "SELECT count(DISTINCT input_end) FROM forecast_history"))[0][0];

// Three days from 2026-03-04. The first was renamed, and the second's file grew into the third.
const nights = tempFolder();
beforeAll(async () => {
  writeFileSync(join(source, "first"), sacctText(hourlyJobs(0, 24)));
  await run(nights);
  rmSync(join(source, "first"));
  writeFileSync(join(source, "renamed"), sacctText(hourlyJobs(0, 24)));
  writeFileSync(join(source, "growing"), sacctText(hourlyJobs(24, 48)));
  await run(nights);
  rmSync(join(source, "renamed"));
  writeFileSync(join(source, "growing"), sacctText(hourlyJobs(24, 72)));
  await run(nights);
});

test("it deletes nothing without both a choice and --yes", async () => {
  const before = stored(nights);
  expect((await prune(nights)).stdout).toMatch(/^file +renamed@\w{8} +2026-03-04 23:05/m);
  expect((await prune(nights, "--before", "2027-01-01")).stdout).toContain("This would delete");
  for (const args of [["--yes"], ["--before", "soon", "--yes"], ["--file", "nothing", "--yes"]])
    expect((await prune(nights, ...args)).code).toBe(2);
  expect(stored(nights)).toEqual(before);
  expect((await prune(tempFolder())).stderr).toContain("has no store");
});

test("--before says what goes, and takes the forecasts and files that end before the day", async () => {
  const out = copyOf(nights);
  const { stdout } = await prune(out, "--before", "2026-03-05", "--yes");
  expect([...stdout.matchAll(/^(file|forecasts) +(\w+)/gm)].map((match) => match[2])).toEqual([
    "first",
    "renamed",
    "1",
  ]);
  await run(out);
  expect(await requested(out)).toEqual(totalsOf(hourlyJobs(24, 72)));
  expect(await runsShown(out)).toBe(2);
});

test("--superseded changes no table", async () => {
  const out = copyOf(nights);
  const { stdout } = await prune(out, "--superseded", "--yes");
  expect([...stdout.matchAll(/^file +(\w+)/gm)].map((match) => match[1])).toEqual(["first", "growing"]);
  await run(out);
  expect(tableDigests(out)).toEqual(tableDigests(nights));
});

test("--file takes back a file that was delivered by mistake", async () => {
  const [out, from] = [copyOf(nights), copyOf(source)];
  writeFileSync(join(from, "mistake"), sacctText(hourlyJobs(72, 80)));
  await run(out, from);
  rmSync(join(from, "mistake"));
  await prune(out, "--file", "mistake", "--yes");
  await run(out, from);
  expect(await requested(out)).toEqual(totalsOf(hourlyJobs(0, 72)));
});

test("--superseded spares what a file had replaced, once that is taken back", async () => {
  const [out, from] = [tempFolder(), tempFolder()];
  const night = (jobs) => {
    writeFileSync(join(from, "dump"), sacctText(jobs));
    return runPipeline("slurm", from, { out, set, select: "+requests_hourly" });
  };
  for (const jobs of [hourlyJobs(0, 24), hourlyJobs(0, 48, { cpu: 64 }), hourlyJobs(48, 72)])
    await night(jobs);
  const [, mistake] = (await prune(out)).stdout.match(/dump@\w+/g);
  await prune(out, "--file", mistake, "--yes");
  await prune(out, "--superseded", "--yes");
  await night(hourlyJobs(48, 72));
  expect(await requested(out)).toEqual(totalsOf([...hourlyJobs(0, 24), ...hourlyJobs(48, 72)]));
});

test("--aside takes the other sources, and leaves the one in use", async () => {
  const out = copyOf(nights);
  await run(out, writeFiles({ other: sacctText(hourlyJobs(0, 24, { user: "eve" })) }), true);
  await run(out, source, true);
  expect((await prune(out, "--aside", "--yes")).stdout).toMatch(/^source +slurm-2/m);
  expect(stored(out).filter((name) => name.startsWith("slurm-2"))).toEqual([]);
  await run(out);
  expect(tableDigests(out)).toEqual(tableDigests(nights));
});
