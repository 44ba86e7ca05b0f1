// Each rule, on a made-up input that raises it and one that clears it.

import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { usageText } from "../support/fleet.js";
import { dumpOf, HOUR } from "../support/load.js";
import { QUICK_MACHINES } from "../support/nights.js";
import { hourlyRows, noisyCycle, writeText } from "../support/series-table.js";
import { iso } from "../support/workload.js";
import { DAY, jobsOf, nightsOf, QUICK, WITHOUT_FORECASTS } from "./site.js";

const rulesOf = (alerts) => alerts.map(({ rule }) => rule);
const site = () => nightsOf("slurm", "dump.txt", { select: WITHOUT_FORECASTS });
const seriesText = (values) => `unique_id,ds,y\n${hourlyRows("web", values).join("\n")}\n`;

test("long_waits keeps its start while it stands, also without the cache", async () => {
  const { night, out } = site();
  const jam = (hour) => (hour >= 240 && hour < 288 ? { wait: 2 * HOUR } : {});
  expect(await night(jobsOf(10, jam))).toEqual([]);
  const [raised] = await night(jobsOf(11, jam));
  expect(raised).toEqual({
    rule: "long_waits",
    subject: "all",
    message: "Jobs waited 1.8 h on average over the last day, where 58 s is usual.",
    since: `${iso(11 * DAY - HOUR)}.000Z`,
  });
  for (const name of [".tracecast", "tables", "models"])
    rmSync(join(out, name), { recursive: true, force: true });
  expect(await night(jobsOf(12, jam))).toMatchObject([{ rule: "long_waits", since: raised.since }]);
  expect(await night(jobsOf(14, jam))).toEqual([]);
});

test("long_waits sees a queue in which nothing starts", async () => {
  const stuck = (hour) => (hour >= 228 ? { Start: null, End: null, State: "PENDING" } : {});
  expect(rulesOf(await site().night(jobsOf(10, stuck)))).toEqual(["long_waits"]);
});

test("long_waits stands while the few jobs that still come wait as long", async () => {
  const { night } = site();
  const avoided = (hour) => (hour < 240 ? {} : hour < 264 || hour % 12 === 11 ? { wait: 2 * HOUR } : null);
  const set = { "alerts.skip": "[few_requests, input_hole]" };
  for (const days of [11, 13])
    expect(rulesOf(await night(jobsOf(days, avoided), { set }))).toEqual(["long_waits"]);
});

test("input_hole clears when the missing dump arrives", async () => {
  const { night, source } = site();
  const jobs = jobsOf(6);
  writeFileSync(join(source, "later.txt"), dumpOf(jobs.slice(96)));
  expect(await night(jobs.slice(0, 48))).toMatchObject([
    { rule: "input_hole", since: `${iso(47 * HOUR)}.000Z` },
  ]);
  expect(await night(jobs.slice(0, 100))).toEqual([]);
});

test("shrunk_input stands until the rows are back", async () => {
  const { night } = site();
  await night(jobsOf(10));
  expect((await night(jobsOf(10).slice(120)))[0].message).toMatch("from 240 attempts to 120");
  expect(rulesOf(await night(jobsOf(11).slice(120)))).toEqual(["shrunk_input"]);
  expect(await night(jobsOf(11))).toEqual([]);
});

test("few_requests stands while the dump shows one user alone", async () => {
  const { night } = site();
  const few = (hour) => (hour < 240 || hour >= 312 || hour % 12 === 11 ? {} : null);
  const numbered = (days) => jobsOf(days, few).map((job, index) => ({ ...job, JobID: 1000 + index }));
  for (const days of [11, 13]) expect(rulesOf(await night(numbered(days)))).toEqual(["few_requests"]);
  expect(await night(numbered(14))).toEqual([]);
});

test("stale_input is cleared by no run that did not check it", async () => {
  const { night } = site();
  const set = { "freshness.warn_h": 26 };
  expect(rulesOf(await night(jobsOf(2), { set }))).toEqual(["stale_input"]);
  expect(rulesOf(await night(jobsOf(2), { set, select: "alerts", force: true }))).toEqual(["stale_input"]);
  const now = Math.floor((Date.now() - Date.parse(`${iso(0)}Z`)) / 1000) - HOUR;
  const today = { ...jobsOf(1)[0], JobID: 1048, Submit: now, Start: now, End: now + 60 };
  const recent = Array.from({ length: 9 }, (_, index) => ({ ...today, JobID: 1048 + index }));
  expect(await night([...jobsOf(2), ...recent], { set })).toEqual([]);
});

test("a user's query is a rule, and a selection that leaves it unbuilt clears nothing", async () => {
  const sql = writeText(
    "SELECT owner AS subject, owner || ' asked for ' || cpu::INTEGER || ' cores.' AS message FROM attempts WHERE cpu > 100",
    "giant.sql",
  );
  const set = { "tables.giant_jobs": `{sql: ${sql}, alert: true}` };
  const { night, out } = site();
  const giant = jobsOf(2, (hour) => (hour === 5 ? { ReqCPUS: 512 } : {}));
  const select = ["+giant_jobs_findings", "alerts"];
  expect(await night(giant, { set, select })).toMatchObject([
    { rule: "giant_jobs", subject: "ana", message: "ana asked for 512 cores." },
  ]);
  rmSync(join(out, ".tracecast", "work", "giant_jobs_findings"), { recursive: true });
  expect(rulesOf(await night(jobsOf(2), { set }))).toEqual(["giant_jobs"]);
  expect(await night(jobsOf(2), { set, select })).toEqual([]);
  writeFileSync(sql, "SELECT owner FROM attempts");
  await expect(night(jobsOf(2), { set, select })).rejects.toThrow(
    /giant.sql is an alert's rule, and gives no column message/,
  );
});

test("full and filling follow the outlook, and outside_forecast names who made the difference", async () => {
  const { night } = nightsOf("slurm", "dump.txt", { select: "+alerts", set: QUICK });
  const installed = (sizes) => ({ set: { "capacity.installed": sizes } });
  const rush = (hour) => (hour >= 192 && hour < 215 ? { User: "bo", ReqCPUS: 20 } : {});
  expect(await night(jobsOf(8), installed("{cpu: 4}"))).toMatchObject([
    { rule: "full", subject: "cpu", message: expect.stringMatching(/^CPU is full: 4 of 4 taken/) },
  ]);
  const [filling] = await night(jobsOf(8), installed("[{cpu: 100}, {cpu: 4, from: 2026-03-14}]"));
  expect(filling.message).toMatch("CPU is expected to be full on Sat 14 Mar 2026");
  const alerts = await night(jobsOf(9, rush), installed("{cpu: 1000}"));
  expect(alerts).toMatchObject([{ rule: "outside_forecast", subject: "cpu_held_hourly" }]);
  expect(alerts[0].message).toMatch(
    /^CPU held was 19.3 .* where 4 was forecast .* comes from owner bo \(\+19.2\)\.$/,
  );
});

test("a series: a hole, an odd night, and forecasts that get worse and recover", async () => {
  const { night } = nightsOf("series", "series.csv", {
    select: "+alerts",
    set: { ...QUICK, "forecast.horizon": 48, "backtest.buckets": 336 },
  });
  const cycle = noisyCycle(24 * 40);
  const until = (day, change = (y, _hour) => y) => seriesText(cycle.slice(0, 24 * day).map(change));
  expect(rulesOf(await night(until(21, (y, hour) => (hour > 470 && hour < 480 ? undefined : y))))).toEqual([
    "input_hole",
  ]);
  expect(await night(until(21))).toEqual([]);
  const odd = (y, hour) => (hour >= 24 * 21 && hour < 24 * 22 ? 1.5 * y : y);
  expect(await night(until(22, odd))).toMatchObject([{ rule: "outside_forecast", subject: "web" }]);
  expect(await night(until(23, odd))).toEqual([]);
  // The cycle turns over each noon, so only the last value is any guide.
  const wild = (y, hour) =>
    hour >= 24 * 23 && hour < 24 * 28 ? 100 + 80 * ((Math.floor((hour + 1) / 24) % 2) * 2 - 1) : odd(y, hour);
  let alerts;
  for (let day = 24; day <= 28; day++) alerts = await night(until(day, wild));
  expect(rulesOf(alerts)).toEqual(expect.arrayContaining(["worse_than_backtest", "worse_than_naive"]));
  for (let day = 30; day <= 33; day++) alerts = await night(until(day, wild));
  expect(alerts).toEqual([]);
});

test("machine_hot and machine_silent follow the watchlist", async () => {
  const { night } = nightsOf("machines", "usage.csv", {
    select: ["+machine_watchlist", "alerts"],
    set: QUICK_MACHINES,
  });
  const level = (mean) => (_hour, noise) => (mean + 0.01 * noise).toFixed(4);
  const gone = (hour, noise) => (hour < 24 * 8 ? level(0.4)(hour, noise) : undefined);
  expect(
    await night(
      usageText(
        { a: level(0.95), b: gone, c: level(0.3), brief: (hour) => (hour === 200 ? 0.5 : undefined) },
        240,
      ),
    ),
  ).toMatchObject([
    { rule: "machine_silent", subject: "b", since: "2024-01-08T23:00:00.000Z" },
    { rule: "machine_hot", subject: "a/cpu" },
  ]);
  expect(await night(usageText({ a: level(0.5), b: level(0.4), c: level(0.3) }, 240))).toEqual([]);
});
