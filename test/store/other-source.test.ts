import { readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { dailyCycle, finishedJob, HOUR, writeTrace } from "../support/google-trace.js";
import {
  hourlyJob,
  hourlyJobs,
  hourOf,
  MACHINES,
  QUICK_SERIES,
  ramp,
  range,
  requested,
  SERIES,
  sacctText,
  totalsOf,
} from "../support/nights.js";
import { writeText } from "../support/series-table.js";
import { copyOf, runPipeline, tableDigests, tempFolder, values } from "../support/tracecast.js";
import { writeFiles } from "../support/workload.js";

const STOPPED = { exitCode: 2, message: expect.stringMatching(/contradicts what is stored.*--out.*--force/) };

test("another cluster's series are not scored against the first one's forecasts", async () => {
  const out = tempFolder();
  const run = (source, force) =>
    runPipeline("series", source, { out, set: QUICK_SERIES, select: "+history_scores", force });
  const ends = async () =>
    (await values(out, `SELECT DISTINCT ${hourOf("input_end")} FROM forecast_history ORDER BY 1`)).flat();
  await run(writeText(ramp(SERIES, 0, 20)));
  // Tonight's export, in which last night's last value has grown.
  const own = writeText(ramp(SERIES, 2, 22).replace(",19\n", ",19.5\n"));
  await run(own);
  const before = tableDigests(out);

  const other = writeText(ramp(SERIES, 0, 24, 20));
  await expect(run(other)).rejects.toMatchObject(STOPPED);
  expect(tableDigests(out)).toEqual(before);
  await run(own, true);
  expect(await ends()).toEqual([19, 21]);

  const { record } = await run(other, true);
  expect(record.warnings).toEqual([expect.stringContaining("is kept aside")]);
  expect(await ends()).toEqual([23]);
  expect(await values(out, "FROM history_scores")).toEqual([]);
  await expect(run(own)).rejects.toMatchObject({
    exitCode: 2,
    message: expect.stringContaining("is another source"),
  });
  await run(own, true);
  expect(tableDigests(out)).toEqual(before);
});

describe("under source.retain", () => {
  const run = (source, out, options = {}) =>
    runPipeline("slurm", source, {
      out,
      select: "+requests_hourly",
      set: { "source.retain": true },
      ...options,
    });
  const dump = (jobs) => writeFiles({ "sacct.txt": sacctText(jobs) });

  test.each([
    ["ids", hourlyJobs(0, 24).map((job) => ({ ...job, id: job.id + 500 }))],
    ["owners", hourlyJobs(0, 24, { user: "eve" })],
    ["sizes", hourlyJobs(20, 44, { cpu: 64 })],
  ])("a dump at a new path with other %s replaces no day, then or later", async (_, jobs) => {
    const own = dump(hourlyJobs(0, 24));
    const { out } = await run(own, tempFolder());
    await expect(run(dump(jobs), out)).rejects.toMatchObject(STOPPED);
    rmSync(join(own, "sacct.txt"));
    await run(own, out);
    expect(await requested(out)).toEqual(totalsOf(hourlyJobs(0, 24)));
    await run(dump(jobs), out, { force: true });
    expect(await requested(out)).toEqual(totalsOf(jobs));
    expect(readdirSync(join(out, "store")).sort()).toEqual(["slurm", "slurm-2", "sources.json"]);
  });

  test("a moved folder carries on, as do exports that overlap, end a job, or only follow", async () => {
    const running = hourlyJobs(0, 24).map((job, hour) => (hour < 20 ? job : { ...job, cpu: 0, end: null }));
    const first = dump(running);
    const { out } = await run(first, tempFolder());
    for (const source of [copyOf(first), dump(hourlyJobs(18, 48)), dump(hourlyJobs(48, 72))])
      await run(source, out);
    expect(await requested(out)).toEqual(totalsOf(hourlyJobs(0, 72)));
    // The first day is in no file by now, and is still compared.
    await expect(run(dump(hourlyJobs(0, 12, { user: "eve" })), out)).rejects.toMatchObject(STOPPED);
  });

  test("so does an export after a trial in another time zone, and an earlier day by its end times", async () => {
    const long = range(0, 12).map((n) => hourlyJob(12 + n, { id: n, end: 30 * HOUR }));
    const first = dump([...long, ...hourlyJobs(24, 48)]);
    const { out } = await run(first, tempFolder());
    await run(first, out, { set: { "source.retain": true, time_zone: "Asia/Tokyo" } });
    for (const jobs of [hourlyJobs(0, 24), hourlyJobs(36, 60)]) await run(dump(jobs), out);
    expect(await requested(out)).toEqual(totalsOf([...long, ...hourlyJobs(0, 60)]));
  });

  test("a refused folder within the source's own is not stored later", async () => {
    const own = dump(hourlyJobs(0, 24));
    const { out } = await run(own, tempFolder());
    renameSync(dump(hourlyJobs(0, 24, { cpu: 64 })), join(own, "other"));
    await expect(run(join(own, "other"), out)).rejects.toMatchObject(STOPPED);
    for (const name of ["other", "sacct.txt"]) rmSync(join(own, name), { recursive: true });
    await run(own, out);
    expect(await requested(out)).toEqual(totalsOf(hourlyJobs(0, 24)));
  });

  test.each([
    ["other values", ramp(MACHINES, 0, 20, 3)],
    ["other machines", ramp(MACHINES, 0, 20).replaceAll("\na,", "\nb,")],
  ])("a fleet with %s is another", async (_, text) => {
    const options = { out: tempFolder(), select: "+machine_usage", set: { "source.retain": true } };
    await runPipeline("machines", writeText(ramp(MACHINES, 0, 20)), options);
    await runPipeline("machines", writeText(ramp(MACHINES, 10, 30)), options);
    await expect(runPipeline("machines", writeText(text), { ...options, set: {} })).rejects.toMatchObject(
      STOPPED,
    );
  });

  test("so is another trace in Google's format", async () => {
    const options = { out: tempFolder(), select: "+jobs", set: { "source.retain": true } };
    await runPipeline("google-2011", writeTrace(dailyCycle(6)), options);
    await runPipeline("google-2011", writeTrace(dailyCycle(8)), options);
    const other = writeTrace([...finishedJob(50, 800, [60]), ...finishedJob(51, 7 * HOUR, [60])]);
    await expect(runPipeline("google-2011", other, options)).rejects.toMatchObject(STOPPED);
  });
});

test("a folder that stores no forecast and no file takes any source", async () => {
  const options = { out: tempFolder(), select: "+requests_hourly" };
  await runPipeline("slurm", writeText(sacctText(hourlyJobs(0, 24))), options);
  await runPipeline("slurm", writeText(sacctText(hourlyJobs(0, 24, { cpu: 64 }))), options);
  expect(await requested(options.out)).toEqual([24, 24 * 64]);
});
