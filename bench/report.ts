import { statSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { type Browser, chromium } from "playwright-core";
import { type Figures, median, rounded } from "./benchmark.js";
import { realFile } from "./real-file.js";
import { timeRun } from "./timed-run.js";

const PICKS = 7;
const IS_DRAWN = "!document.body.ariaBusy && document.querySelector('.canvas svg')";
/** The page is as large whatever the models, so they train briefly. */
const INPUTS = {
  machines: [
    "bitbrains/bitbrains-2013-07.parquet",
    "lpaw.epochs=1",
    "tsa.epochs=1",
    "machines.cutoff_every=12",
    "forecast.effort=fast",
  ],
  series: ["bitbrains/hourly-2013-09.csv.gz", "forecast.effort=fast"],
};

async function timePage(browser: Browser, file: string, part: string): Promise<Record<string, number>> {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.goto(pathToFileURL(file).href);
  await page.waitForFunction(IS_DRAWN);
  const drawnMs = await page.evaluate<number>("performance.now()");
  const paintedMs = await page.evaluate<number>(
    "performance.getEntriesByName('first-contentful-paint')[0].startTime",
  );
  const picks: number[] = [];
  for (let pick = 1; pick <= PICKS; pick++) {
    const start = performance.now();
    await page.locator(`#${part} select`).selectOption({ index: 50 * pick });
    await page.waitForFunction(IS_DRAWN);
    picks.push(performance.now() - start);
  }
  await page.close();
  const figures = {
    mb: statSync(file).size / 1e6,
    first_screen_ms: paintedMs,
    all_drawn_ms: drawnMs,
    pick_ms: median(picks),
    slowest_pick_ms: Math.max(...picks),
  };
  return Object.fromEntries(Object.entries(figures).map(([name, value]) => [name, rounded(value)]));
}

/** How soon the reports of 500 machines and of 375 series show in Chromium, and how soon a pick does. */
export async function benchmarkReport(): Promise<Figures> {
  const folder = await mkdtemp(join(tmpdir(), "tracecast-report-"));
  const browser = await chromium.launch({
    executablePath: process.env.TRACECAST_CHROMIUM ?? "/usr/bin/chromium",
  });
  const timed: Record<string, Record<string, number>> = {};
  try {
    for (const [name, [file, ...settings]] of Object.entries(INPUTS)) {
      const out = join(folder, name);
      timeRun(name, realFile(file!), out, ["--quiet", ...settings.flatMap((setting) => ["--set", setting])]);
      timed[name] = await timePage(browser, join(out, "report.html"), name);
    }
  } finally {
    await browser.close();
    await rm(folder, { recursive: true });
  }
  // There is no peer. Drawing the whole page stands in for one.
  return { ...timed, speedup: rounded(timed.machines!.all_drawn_ms! / timed.machines!.pick_ms!) };
}
