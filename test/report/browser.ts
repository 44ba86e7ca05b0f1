import { existsSync, readFileSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";
import { expect, onTestFinished } from "vitest";
import { queryTables } from "#dist/api.js";
import { tempFolder } from "../support/tracecast.js";

export const HOSTILE = "=1+1<script>document.title='run'</script><img src=x>'&<!--";

const onPath = (...names) =>
  process.env.PATH.split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find(existsSync);

/** Firefox's protocol reports neither downloads nor a new address, so the tests look for themselves. */
export const DOWNLOADS = tempFolder();
export const addressOf = (page) => page.evaluate(() => location.hash);

export function launchChromium() {
  const executablePath =
    process.env.TRACECAST_CHROMIUM ?? onPath("google-chrome", "chromium", "chromium-browser");
  if (!executablePath) throw new Error("Install Chromium, or set TRACECAST_CHROMIUM to its path.");
  return chromium.launch({ executablePath, downloadsPath: DOWNLOADS });
}

const FIREFOX = onPath("firefox-esr");
/** Its protocol cannot set a page's colours, so it is started in them. Playwright 1.65 tries to, and fails. */
const launchFirefox = (colorScheme) =>
  firefox.launch({
    channel: "moz-firefox",
    executablePath: FIREFOX,
    downloadsPath: DOWNLOADS,
    firefoxUserPrefs: { "layout.css.prefers-color-scheme.content-override": colorScheme === "dark" ? 0 : 1 },
  });
/** Firefox takes part where Debian's is installed. */
export const BROWSERS = [["Chromium", launchChromium], ...(FIREFOX ? [["Firefox", launchFirefox]] : [])];

/** Waits until the page has drawn all that it has to. */
export async function settled(page) {
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
  await page.waitForFunction(() => !document.body.ariaBusy);
}

/** The test fails if the page complains, or asks for anything but itself. */
export async function open(browser, file, { hash = "", width = 1280, ...options } = {}) {
  const page = await browser.newPage({
    viewport: { width, height: 800 },
    ...options,
  });
  // Firefox drops the fragment when it follows a symbolic link.
  const [url, complaints] = [pathToFileURL(realpathSync(file)).href, []];
  page.on("console", (message) => complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on(
    "request",
    (request) =>
      request.url().startsWith(url) ||
      request.url().startsWith("blob:") ||
      request.url().startsWith("data:") ||
      complaints.push(request.url()),
  );
  onTestFinished(async () => {
    await page.close();
    expect(complaints).toEqual([]);
  });
  await page.goto(`${url}${hash}`);
  await settled(page);
  return page;
}

export async function unfold(page) {
  for (const summary of await page.locator("details.part > summary").all()) await summary.click();
  await settled(page);
}

export const figure = (page, title) =>
  page
    .locator("figure:visible")
    .filter({ has: page.locator("h3", { hasText: title }) })
    .first();
export const cellsOf = (table) =>
  table
    .locator("tbody tr")
    .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));

/** What the readout says after these keys. */
export async function readAt(chart, ...keys) {
  await chart.locator(".frame").focus();
  for (const key of keys) await chart.page().keyboard.press(key);
  return chart.locator(".tooltip").textContent();
}

/** Holds of any report at any width: each chart that shows has marks, and nothing is cut off or has become markup. Returns the titles. */
export async function expectWhole(page) {
  const found = await page.evaluate(() => {
    const charts = [...document.querySelectorAll(".chart")].filter((chart) => chart.checkVisibility());
    const titleOf = (chart) => chart.closest("figure").querySelector("h3").textContent;
    const isDrawn = (chart) =>
      [...chart.querySelectorAll(".role-mark > :is(path, line)")].some(
        (mark) => mark.getBoundingClientRect().width > 2,
      );
    const isCut = (box) =>
      box.checkVisibility() &&
      (box.getBoundingClientRect().right > innerWidth ||
        (box.tagName === "TD" && box.scrollWidth > box.clientWidth));
    return {
      titles: charts.map(titleOf),
      blank: charts.filter((chart) => !isDrawn(chart)).map(titleOf),
      cut: [...document.querySelectorAll("td, .canvas svg, select, p")]
        .filter(isCut)
        .map((box) => box.textContent),
      images: document.images.length,
      title: document.title,
    };
  });
  expect(found).toMatchObject({
    blank: [],
    cut: [],
    images: 0,
    title: expect.stringMatching(/^Capacity report/),
  });
  return found.titles;
}

/** The query under each chart runs on the output folder, and the chart's last value is one of its last rows'. */
export async function expectQueriesAgree(page, out) {
  for (const chart of await page.locator("figure:visible:has(.chart)").all()) {
    const sql = await chart.locator("code").textContent();
    const numbers = (await queryTables(out, sql))
      .toArray()
      .flatMap((row) => Object.values(row.toJSON()).map(Number));
    const said = await readAt(chart, "End");
    const [, digits, percent] = [...said.matchAll(/: (-?[\d,]+(?:\.\d+)?)(%?)(?=$|,? |\n)/g)].at(-1);
    const [value, slack] = [
      Number(digits.replaceAll(",", "")),
      0.6 * 10 ** -(digits.split(".")[1]?.length ?? 0),
    ];
    const isThere = numbers.some(
      (number) => Math.abs(number * (percent ? 100 : 1) - value) <= slack + 0.005 * Math.abs(value),
    );
    expect(isThere, `${said}\n${sql}`).toBe(true);
  }
}

export async function seriousFaults(page) {
  await page.evaluate(readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8"));
  const { violations } = await page.evaluate(() => axe.run());
  return violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}
