// The reports of a fleet and of a table of series.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { percent, rounded } from "../../src/figures.js";
import { packagePath } from "../../src/package-root.js";
import { expectDescribed } from "../support/catalogue.js";
import { usageText } from "../support/fleet.js";
import { QUICK_MACHINES, range } from "../support/nights.js";
import { hourlyRows, hourText, noisyCycle, writeSeries, writeText } from "../support/series-table.js";
import { runPipeline, tempFolder, tracecast, values } from "../support/tracecast.js";
import {
  cellsOf,
  expectQueriesAgree,
  expectWhole,
  figure,
  HOSTILE,
  launchChromium,
  open,
  readAt,
  seriousFaults,
  settled,
  unfold,
} from "./browser.js";

let browser;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser?.close());

const openReport = (out, options?) => open(browser, join(out, "report.html"), options);

test("a fleet's lists say what they mean, and lead to each machine's history and forecast", async () => {
  const set = {
    "machines.bucket_s": 1800,
    "machines.horizons_s": "[1800, 21600]",
    "machines.metrics": "[cpu]",
    "machines.models": "[ann]",
    "forecast.effort": "fast",
    "tsa.k": 4,
    "tsa.sweep": "[2]",
    "tsa.epochs": 3,
    "lpaw.epochs": 2,
    "lpaw.units": 8,
  };
  const { out } = await runPipeline("machines", packagePath("data-samples", "machines"), { set });
  await expectDescribed(out);
  const page = await openReport(out, { width: 390 });
  expect(await page.locator("body").innerText()).toMatch(
    /synthetic.*the fleet used.*will reach 80%.*is hot if .* 80%.*is idle if .* 5%.*leaver.*Shrinking/s,
  );
  const hot = await values(
    out,
    "SELECT machine_id, peak FROM machine_watchlist WHERE status IN ('hot', 'may_run_hot') ORDER BY peak DESC",
  );
  expect((await cellsOf(figure(page, "run hot"))).map((cells) => [cells[0], cells[3]])).toEqual(
    hot.map(([id, peak]) => [id, percent(peak)]),
  );

  await figure(page, "sit idle").getByRole("link", { name: "idle" }).click();
  await settled(page);
  const [[level]] = await values(
    out,
    "SELECT arg_max(level, day) FROM machine_peaks WHERE machine_id = 'idle'",
  );
  expect(await readAt(figure(page, "CPU of idle"), "End")).toContain(
    `day's peak should stay under: ${rounded(level)}`,
  );
  await unfold(page);
  expect(await expectWhole(page)).toEqual(
    expect.arrayContaining([
      "How the error is spread over machines",
      "The auto-encoder's cost while it trained",
      "The auto-encoder's error by its size",
      "Training time of each model",
    ]),
  );
  await expectQueriesAgree(page, out);
  expect(await seriousFaults(page)).toEqual([]);

  const file = join(tempFolder(), "chosen.html");
  const draw = (...machines) =>
    tracecast(["report", "--out", out, "--file", file, ...machines.flatMap((name) => ["--machine", name])]);
  expect((await draw("web", "gap")).code).toBe(0);
  expect(await (await open(browser, file)).locator("#machines option").allTextContents()).toEqual([
    "gap",
    "web",
  ]);
  expect(await draw("wb")).toMatchObject({ code: 2, stderr: expect.stringContaining('has no machine "wb"') });
  writeFileSync(file, "mine");
  expect([(await draw("web")).code, readFileSync(file, "utf8")]).toEqual([2, "mine"]);
});

test("values that are no share of a machine get no advice, and the first screen says why", async () => {
  const machines = Object.fromEntries(
    range(0, 3).map((n) => [
      `https://prometheus-exporter.example.org/${n}/metrics`,
      (hour) => 20 + n + (hour % 24),
    ]),
  );
  const { out } = await runPipeline("machines", writeText(usageText(machines, 200)), { set: QUICK_MACHINES });
  const page = await openReport(out, { width: 390 });
  expect(await page.locator(".lead").innerText()).toMatch(/^There is no advice, since the values do not fit/);
  expect(await page.locator("#machines option").allTextContents()).toEqual([
    "…0/metrics",
    "…1/metrics",
    "…2/metrics",
  ]);
  await expectWhole(page);
});

test("every series can be picked, one that has ended gets no advice, and a gap is named and not bridged", async () => {
  const cycle = (n) => noisyCycle(400, n).map((y) => y * (1 + n));
  const source = writeSeries([
    ...range(0, 12).flatMap((n) => hourlyRows(`${HOSTILE}${n}`, cycle(n))),
    ...range(0, 14).map((back) => [
      "monthly",
      new Date(Date.UTC(2024, -back)).toISOString(),
      0.1 + (back % 3) / 10,
    ]),
    ...hourlyRows("ended", cycle(20).slice(0, 160)),
    ...hourlyRows(
      "holed",
      cycle(0).map((y, hour) => (hour >= 300 && hour < 336 ? undefined : y)),
    ),
  ]);
  const { out } = await runPipeline("series", source, {
    set: { "forecast.effort": "fast", "forecast.horizon": 48, "backtest.buckets": 96 },
  });
  const page = await openReport(out, { hash: "#series=ended" });
  const answer = await page.locator("#answer").innerText();
  const [[today]] = await values(
    out,
    `SELECT max(level) FROM capacity WHERE unique_id LIKE '%--11' AND ds < '2024-01-18'`,
  );
  expect(answer).toContain(
    `${HOSTILE}11\n\nTo plan for in the busiest hour, in the input's units:\n\nRest of Wed 17 Jan\n${rounded(today)}\nTomorrow, Thu 18 Jan`,
  );
  expect(answer).toMatch(
    /largest of 15 series.*ended has ended.*holed has a gap of 36 hours from Sat 13 Jan 2024, 12:00/s,
  );
  expect(await page.locator("#series option").count()).toBe(15);
  expect(await page.locator("#series .explorer").innerText()).toContain(
    "This series ended on Sun 7 Jan 2024, while the others go on, so there is no advice for it.",
  );
  expect(await readAt(figure(page, "its latest values"), "End")).toMatch(/^Sun 7 Jan 2024, 15:00\nactual/);

  await page.locator("#series select").selectOption("holed");
  await settled(page);
  const path = await figure(page, "its latest values").locator(".mark-line path").last().getAttribute("d");
  expect(path.match(/M/g)).toHaveLength(2);
  await expectWhole(page);
  await expectQueriesAgree(page, out);
});

test("without forecasts the first screen says so, and each machine's query still runs", async () => {
  const source = writeText(
    usageText({ a: (hour) => 0.9 + (hour % 5) / 100, b: (hour) => (hour % 7) / 10 }, 100),
  );
  const { out } = await runPipeline("machines", source, {
    set: { ...QUICK_MACHINES, "machines.forecast": false },
  });
  const page = await openReport(out);
  expect(await page.locator("#answer").innerText()).toMatch(
    /^Is there enough\?\s+There is no answer.*machines.forecast\.\s+How far to trust/s,
  );
  await expectQueriesAgree(page, out);
});

test("jobs that hold only GPUs are ranked by those", async () => {
  const jobs = range(0, 30).map(
    (n) => `${n},u${n % 3},${hourText(n)},${hourText(n)},${hourText(n + 1)},${n === 17 ? 64 : 1}`,
  );
  const source = writeText(`job,owner,submit,start,end,gpu\n${jobs.join("\n")}\n`, "tasks.csv");
  const { out } = await runPipeline("tasks", source, { select: ["+waste_by_owner", "+jobs", "report"] });
  const page = await openReport(out);
  expect((await cellsOf(figure(page, "Owners by GPU-hours")))[0]).toEqual(["u2", "10", "73"]);
  expect((await cellsOf(figure(page, "The costliest jobs")))[0][0]).toBe("17");
  expect(await expectWhole(page)).toEqual(["GPUs held by the owner u2, over the whole input"]);
});
