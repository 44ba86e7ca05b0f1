// The report of a made-up task table's second night, as a reader uses it.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { csvParse } from "d3-dsv";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { rounded } from "../../src/figures.js";
import { expectDescribed } from "../support/catalogue.js";
import { rows, runPipeline, values } from "../support/tracecast.js";
import { iso, linesOf, writeFiles } from "../support/workload.js";
import {
  addressOf,
  BROWSERS,
  cellsOf,
  DOWNLOADS,
  expectQueriesAgree,
  expectWhole,
  figure,
  HOSTILE,
  open,
  readAt,
  seriousFaults,
  settled,
  unfold,
} from "./browser.js";

/** A job an hour with one long tail, whose CPU follows a daily cycle. The costliest has markup for its names. */
function taskTable(first, last) {
  const tasks = Array.from({ length: last - first }, (_, index) => first + index).flatMap((hour) =>
    [60, 60, 60, 900].map((duration, task) => {
      const [at, cpu] = [
        hour * 3600,
        hour === 9 ? 9 : 2 + Math.sin((2 * Math.PI * hour) / 24) + Math.sin(hour * hour) / 5,
      ];
      const [job, owner] = hour === 9 ? [HOSTILE, HOSTILE] : [hour, `user${(hour + 48) % 12}`];
      return [
        job,
        task,
        iso(at),
        iso(at + 30),
        iso(at + 30 + duration),
        cpu.toFixed(2),
        0.5 + task,
        job,
        owner,
        hour % 2 ? "big" : "small",
      ];
    }),
  );
  return linesOf(
    [["job", "task", "submit", "start", "end", "cpu", "cpu_used", "name", "owner", "partition"], ...tasks],
    ",",
  );
}

const PATIENCE = { timeout: 20_000 };
const HOURS = "held by the hour";
let out, file;
beforeAll(async () => {
  const source = writeFiles({ "1.csv": taskTable(-48, 100) });
  const set = {
    "network.epochs": 2,
    "forecast.resources": "[cpu]",
    "forecast.effort": "fast",
    "backtest.buckets": 48,
    "capacity.installed.cpu": 8,
    time_zone: "Europe/Berlin",
    "source.max_reject_share": 0.1,
    "source.max_gap_h": 2,
  };
  ({ out } = await runPipeline("tasks", source, { set: { ...set, "capacity.installed.cpu": 0.5 } }));
  writeFileSync(join(source, "2.csv"), `${taskTable(104, 130)}broken\n`);
  await runPipeline("tasks", source, {
    out,
    set: { ...set, "freshness.warn_h": 1, "comparison.repeats": 2 },
  });
  await expectDescribed(out);
  file = join(out, "report.html");
});

describe.each(BROWSERS)("in %s", (name, launch) => {
  const isChromium = name === "Chromium";
  let browser;
  beforeAll(async () => {
    browser = await launch();
  });
  afterAll(() => browser?.close());

  test("the first screen answers in plain words, with the tables' figures, and the models are folded away", async () => {
    const page = await open(browser, file);
    const [outlook] = await rows(out, "FROM outlook WHERE resource = 'cpu' AND group_by = 'all'");
    const answer = await page.locator("#answer").innerText();
    expect(answer).toMatch(
      /^Is there enough\?.*CPU: enough.*What needs attention.*a gap of 6 hours.*How far to trust this.*Since the last run/s,
    );
    expect(answer).toContain(`jobs held ${rounded(outlook.held_mean)} of 8`);
    expect(answer).toMatch(/30 hours earlier.*from full to enough.*cleared: full \(cpu\)/s);
    expect(answer).not.toMatch(/bucket|level|WAPE|p90|quantile/);
    expect(await page.locator("dt").allTextContents()).toEqual(["Rest of Mon 9 Mar", "Tomorrow, Tue 10 Mar"]);
    expect((await page.locator("dd").allTextContents()).slice(1)).toEqual([outlook.level_day].map(rounded));
    const { y, height } = await page.locator("#answer").boundingBox();
    expect(y + height).toBeLessThan(800);
    expect(await page.locator("h2").allTextContents()).toEqual([
      "Is there enough?",
      "Load",
      "Waits",
      "Waste, and who causes it",
      "Stragglers, and the costliest jobs",
      "Alerts",
      "The input",
      "Models and backtests",
      "IGRU-SD's comparison",
      "The run",
    ]);
    expect(await page.locator("details[open]").count()).toBe(0);
    expect(await page.locator("header").innerText()).toContain("past freshness.warn_h");
    expect(await page.locator("#input").innerText()).toMatch(
      /No file covers.*2.csv.*the row has too few fields/s,
    );
  });

  test("searching, picking and following a link change the address, which brings another reader to the same place", async () => {
    const page = await open(browser, file);
    await page.locator("#load").getByRole("searchbox").first().fill("SMALL cpu");
    await settled(page);
    expect(await figure(page, HOURS).locator("h3").textContent()).toMatch(/^CPU of partition small/);
    await page.locator("#waste select").selectOption("user3");
    await figure(page, "The costliest jobs").getByRole("link", { name: HOSTILE }).first().click();
    await settled(page);
    const other = await open(browser, file, { hash: await addressOf(page) });
    expect(
      await other.locator("section select").evaluateAll((lists) => lists.map(({ value }) => value)),
    ).toEqual(["cpu/partition=small", "cpu/partition=small", "user3", HOSTILE]);
    expect(await other.locator("#stragglers .explorer").innerText()).toMatch(
      /Stragglers: 1 of its 4 tasks. A long tail runs over 405 s, which is 1.5 times the job's mean.*threshold: 405/s,
    );
    const lost = await open(browser, file, { hash: "#owner=nobody" });
    expect(await lost.locator("#waste .explorer").innerText()).toMatch(/does not have "nobody"\.\s*$/);
  });

  test("a chart is read by pointer and by keyboard, names its gap, and zooms", async () => {
    const page = await open(browser, file);
    const chart = figure(page, HOURS);
    const [[held]] = await values(
      out,
      "SELECT held FROM load_hourly WHERE resource = 'cpu' AND group_by = 'all' AND is_complete ORDER BY bucket_start LIMIT 1 OFFSET 1",
    );
    expect(await readAt(chart, "Home", "ArrowRight")).toMatch(
      new RegExp(`^Mon 2 Mar 2026, 02:00\nheld: ${rounded(held)}\n.*in the input's units$`, "s"),
    );
    expect(await readAt(chart, "End")).toMatch(/expected: .*\n8 times in 10: .* to /s);
    expect(await chart.locator(".gaps").textContent()).toBe(
      "A gap without values, shaded: 6 hours from Sun 8 Mar 2026, 03:00.",
    );

    const whole = await readAt(chart, "Home");
    const { x, y, width } = await chart.locator(".frame").boundingBox();
    await page.mouse.move(x + 0.3 * width, y + 100);
    const pointed = await chart.locator(".tooltip").textContent();
    await page.mouse.down();
    await page.mouse.move(x + 0.4 * width, y + 100, { steps: 4 });
    await page.mouse.up();
    const dayAtStart = async () => (await readAt(chart, "Home")).split(",")[0];
    await expect.poll(dayAtStart, PATIENCE).toBe(pointed.split(",")[0]);
    expect(
      (await readAt(figure(await open(browser, file, { hash: await addressOf(page) }), HOURS), "Home")).split(
        ",",
      )[0],
    ).toBe(pointed.split(",")[0]);
    await page.bringToFront();
    await readAt(chart, "0");
    await expect.poll(() => readAt(chart, "Home"), PATIENCE).toBe(whole);
    await chart.getByRole("button", { name: "Zoom in" }).click();
    await expect.poll(() => readAt(chart, "Home"), PATIENCE).not.toBe(whole);
  });

  test("a table has the stored figures, sorts by keyboard, filters, and downloads with names kept as text", async () => {
    const page = await open(browser, file);
    const table = figure(page, "Owners by CPU-hours");
    const owners = await values(
      out,
      "SELECT owner, jobs, cpu_held_h FROM waste_by_owner ORDER BY cpu_held_h DESC, owner",
    );
    await table.getByRole("button", { name: "Show all" }).click();
    expect((await cellsOf(table)).map((cells) => cells.slice(0, 3))).toEqual(
      owners.map(([owner, jobs, held]) => [owner, String(jobs), rounded(held)]),
    );
    await table.getByRole("button", { name: "Owner", exact: true }).press("Enter");
    expect((await cellsOf(table)).map(([owner]) => owner).slice(0, 4)).toEqual([
      HOSTILE,
      "user0",
      "user1",
      "user2",
    ]);
    await table.getByRole("searchbox").fill("1");
    const earlier = readdirSync(DOWNLOADS);
    await table.getByRole("button", { name: "Download CSV" }).click();
    const saved = await vi.waitFor(() => {
      const [name] = readdirSync(DOWNLOADS).filter((each) => !earlier.includes(each));
      const found = csvParse(readFileSync(join(DOWNLOADS, name), "utf8").slice(1));
      expect(found).not.toHaveLength(0);
      return found;
    }, 20_000);
    expect(saved.map(({ owner }) => owner)).toEqual([`'${HOSTILE}`, "user1", "user10", "user11"]);
    expect(Number(saved[1].cpu_held_h)).toBeCloseTo(owners.find(([owner]) => owner === "user1")[2], 4);
  });

  test("on a phone every part is whole, and a tap reads a chart", async () => {
    const page = await open(browser, file, { width: 390, hasTouch: isChromium, hash: "#series=cpu_hourly" });
    await page.locator("#comparison > summary").press("Enter");
    await settled(page);
    expect(await expectWhole(page)).toEqual(
      expect.arrayContaining([
        "How long its tasks ran, against the threshold",
        "What its tasks used, against the job's means",
        "The share of tasks that straggle, by the size of their job",
        "The mean week, by day and hour",
        "Earlier runs' errors",
        "Requests by straggler class, and igru_sd's forecast of each",
        "How igru_sd's two networks trained",
        "Each model's error on cpu_hourly, one step ahead",
      ]),
    );
    await figure(page, HOURS).locator(".frame")[isChromium ? "tap" : "click"]();
    expect(await figure(page, HOURS).locator(".tooltip").textContent()).toMatch(/Mar 2026/);
  });

  test.runIf(isChromium)("each chart's query gives its numbers", async () => {
    await expectQueriesAgree(await open(browser, file, { hash: "#series=cpu_hourly" }), out);
  });

  test.each(["light", "dark"])("in %s colours, axe finds nothing serious", async (colorScheme) => {
    const own = isChromium ? browser : await launch(colorScheme);
    onTestFinished(() => (isChromium ? undefined : own.close()));
    const page = await open(own, file, { colorScheme });
    await unfold(page);
    const paper = await page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor);
    const ink = await figure(page, HOURS)
      .locator(".mark-line path")
      .last()
      .evaluate((path) => getComputedStyle(path).stroke);
    expect([paper, ink]).toEqual(
      colorScheme === "dark"
        ? ["rgb(13, 17, 23)", "rgb(230, 237, 243)"]
        : ["rgb(255, 255, 255)", "rgb(31, 35, 40)"],
    );
    expect(await seriousFaults(page)).toEqual([]);
  });

  // Firefox's protocol has no way to ask for the printed layout.
  test.runIf(isChromium)(
    "on paper it is light, has no controls, and charts that were drawn wider fit",
    async () => {
      const page = await open(browser, file, { colorScheme: "dark" });
      await page.emulateMedia({ media: "print" });
      // Printing lays the page out anew, and leaves no time to draw.
      const printed = await page.evaluate(() => {
        document.documentElement.style.width = "680px";
        const rights = [...document.querySelectorAll(".canvas svg, table")].map(
          (box) => box.getBoundingClientRect().right,
        );
        return [
          Math.max(...rights) <= 680,
          getComputedStyle(document.documentElement).backgroundColor,
          document.querySelector(".picker").checkVisibility(),
        ];
      });
      expect(printed).toEqual([true, "rgb(255, 255, 255)", false]);
    },
  );
});
