import { existsSync, statSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { packagePath } from "../../src/package-root.js";
import { expectDescribed } from "../support/catalogue.js";
import { runPipeline } from "../support/tracecast.js";
import { iso, linesOf, writeFiles } from "../support/workload.js";

const HOSTILE = "<script>document.title='run'</script><img src=x>'&<!--";

function findBrowser() {
  const paths = process.env.PATH.split(delimiter).flatMap((folder) =>
    ["google-chrome", "chromium", "chromium-browser"].map((name) => join(folder, name)),
  );
  const found = process.env.TRACECAST_CHROMIUM ?? paths.find(existsSync);
  if (!found) throw new Error("Install Chromium, or set TRACECAST_CHROMIUM to its path.");
  return found;
}

let browser;
beforeAll(async () => {
  browser = await chromium.launch({ executablePath: findBrowser() });
});
afterAll(() => browser?.close());

/** Opens a report on a phone's screen, picks every option, and checks what has to hold of any. */
async function inspect(out) {
  const path = join(out, "report.html");
  const page = await browser.newPage({ viewport: { width: 380, height: 800 } });
  const [complaints, requests] = [[], []];
  page.on("console", (message) => complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(pathToFileURL(path).href);
  const found = await page.evaluate(async () => {
    let overflow = 0;
    // A nested list comes after the one that shows it, so each option is picked while its own is showing.
    async function pickAll(root) {
      await new Promise(requestAnimationFrame);
      overflow = Math.max(overflow, document.documentElement.scrollWidth - innerWidth);
      for (const choice of root.querySelectorAll(".choice")) {
        if (choice.parentElement.closest(".option") !== (root === document ? null : root)) continue;
        const select = choice.querySelector("select");
        for (const [index, option] of choice.querySelectorAll(":scope > .option").entries()) {
          select.selectedIndex = index;
          select.dispatchEvent(new Event("change"));
          await pickAll(option);
        }
      }
    }
    await pickAll(document);
    const charts = [...document.querySelectorAll(".chart")].map((chart) => ({
      title: chart.closest("figure").querySelector("h3").textContent,
      marks: [...chart.querySelectorAll(".role-mark > path")].filter(
        (mark) => mark.getAttribute("d")?.length > 8,
      ).length,
      axes: [...chart.querySelectorAll(".role-axis-title text")].map((title) => title.textContent),
    }));
    return {
      overflow,
      charts,
      title: document.title,
      text: document.querySelector("main").textContent,
      header: document.querySelector("header").textContent,
      images: document.images.length,
    };
  });
  await page.close();

  expect({ complaints, requests }).toEqual({ complaints: [], requests: [pathToFileURL(path).href] });
  expect(found).toMatchObject({ overflow: 0, images: 0, title: expect.stringMatching(/^Capacity report/) });
  expect(found.charts.filter(({ marks, axes }) => marks === 0 || axes.length === 0)).toEqual([]);
  expect(statSync(path).size).toBeLessThan(3e6);
  return { ...found, titles: [...new Set(found.charts.map(({ title }) => title))] };
}

/** A job an hour with one long tail, whose CPU follows a daily cycle. The costliest has markup for a name. */
function taskTable(first, last) {
  const rows = Array.from({ length: last - first }, (_, index) => first + index).flatMap((hour) =>
    [60, 60, 60, 900].map((duration, task) => {
      const [at, cpu] = [hour * 3600, hour === 9 ? 9 : 2 + Math.sin((2 * Math.PI * hour) / 24)];
      return [
        hour === 9 ? HOSTILE : hour,
        task,
        iso(at),
        iso(at),
        iso(at + duration),
        cpu.toFixed(2),
        0.5 + task,
        HOSTILE,
        HOSTILE,
      ];
    }),
  );
  return linesOf(
    [["job", "task", "submit", "start", "end", "cpu", "cpu_used", "name", "owner"], ...rows],
    ",",
  );
}

test("a task log's report leads with the answer, draws every chart, and shows names as text", async () => {
  const source = writeFiles({ "1.csv": taskTable(-48, 100) });
  const set = {
    "network.epochs": 2,
    "forecast.resources": "[cpu]",
    "backtest.buckets": 48,
    "capacity.installed.cpu": 8,
    time_zone: "Europe/Berlin",
    "source.max_reject_share": 0.1,
    "source.max_gap_h": 2,
  };
  const { out } = await runPipeline("tasks", source, { set });
  writeFileSync(join(source, "2.csv"), `${taskTable(104, 140)}broken\n`);
  await runPipeline("tasks", source, {
    out,
    set: { ...set, "freshness.warn_h": 1, "comparison.repeats": 2 },
  });
  await expectDescribed(out);

  const { titles, charts, text, header } = await inspect(out);
  expect(titles).toEqual(
    expect.arrayContaining([
      "cpu_hourly, one step ahead",
      "History and forecast",
      "By straggler class",
      "The mean week",
      "Models against the naive forecasts",
      "Predicted against actual",
      "igru_sd's error in each bucket",
      "Error by horizon",
      "Earlier runs",
      "Share by job size",
      `The tasks of job ${HOSTILE}`,
      "Their usage",
    ]),
  );
  expect(charts.find(({ title }) => title === "History and forecast").axes).toEqual([
    "Time (Europe/Berlin)",
    "Mean held (the input's units)",
  ]);
  expect(text).toMatch(/^Is there enough\?.*Enough.* of 8 on average.*busiest hour of Tue 10 Mar.*Waste/s);
  for (const note of [
    "No file covers",
    "2.csv",
    "line 146: the row has too few fields",
    "The latest gaps",
    "184 of 736 labelled tasks",
  ])
    expect(text).toContain(note);
  expect(header).toContain("past freshness.warn_h");
});

test("a fleet's report has its watch list and the paper's figures", async () => {
  const set = {
    "machines.bucket_s": 1800,
    "machines.horizons_s": "[1800, 21600]",
    "machines.metrics": "[cpu]",
    "machines.models": "[ann]",
    "tsa.k": 4,
    "tsa.sweep": "[2]",
    "tsa.epochs": 3,
    "lpaw.epochs": 2,
    "lpaw.units": 8,
  };
  const { out } = await runPipeline("machines", packagePath("data-samples", "machines"), { set });
  await expectDescribed(out);
  const { titles, text, header } = await inspect(out);
  expect(titles).toEqual([
    "History and forecast",
    "The mean week",
    "Models against the naive forecasts",
    "Predicted against actual",
    "Error by horizon",
    "The mean machine",
    "Error over machines",
    "The auto-encoder's cost",
    "Its reconstruction",
    "Its error by size",
    "Training time",
  ]);
  expect(text).toMatch(
    /the fleet used.*Shrinking.*Machines to look at.*Will run hot.*hot.*Will sit idle.*idle.*Silent.*leaver.*CPU to give back/s,
  );
  expect(header).toContain("synthetic");
});

test("of many series, named with markup, the report shows the largest", async () => {
  const rows = Array.from({ length: 13 * 60 }, (_, row) => [
    `${HOSTILE}${row % 13}`,
    iso(Math.floor(row / 13) * 3600),
    (row % 13) + Math.sin(row),
  ]);
  const source = join(writeFiles({ "s.csv": linesOf([["unique_id", "ds", "y"], ...rows], ",") }), "s.csv");
  const { out } = await runPipeline("series", source, {
    set: { "backtest.buckets": 4 },
  });
  const { text } = await inspect(out);
  expect(text).toContain(`${HOSTILE}12`);
  expect(text).toContain("These are the 12 largest series. The table capacity has the other 1.");
});
