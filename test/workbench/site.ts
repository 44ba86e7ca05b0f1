// A small site with a pipeline file, which the tests of this folder drive from the command line.

import { lstatSync, mkdirSync, readFileSync, readlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect } from "vitest";
import { stringify } from "yaml";
import { digestOf } from "../../src/digest.js";
import { dailyCycle, HOUR, usage, writeTrace } from "../support/google-trace.js";
import { entriesOf, latestRecord, tempFolder, tracecast } from "../support/tracecast.js";

export const HOURS = 60;

/** Each job's last task runs 3.79 times its job's mean, and uses the most. */
export function newSite(settings = {}) {
  const site = tempFolder("site");
  const samples = Array.from({ length: HOURS }, (_, hour) =>
    [0, 3].map((task) => usage(700 + hour * HOUR, 760 + hour * HOUR, hour + 1, task, 0.1 + task / 10)),
  );
  const cuts = [20, 40].map((hour) => 600 + hour * HOUR);
  writeTrace([...dailyCycle(HOURS), ...samples.flat()], { cuts, folder: join(site, "trace") });
  writePipeline(site, settings);
  return site;
}

export const writePipeline = (site, settings) =>
  put(
    site,
    "pipeline.yaml",
    stringify({
      source: { format: "google-2011", path: "trace", retain: true },
      out: "out",
      workers: 1,
      load: { forecast: false },
      forecast: { horizon: 6, resources: ["cpu"] },
      backtest: { buckets: 6 },
      network: { epochs: 4, window: 6, outputs: 3, units: 4, batch_size: 8 },
      ...settings,
    }),
  );

export function put(site, name, text) {
  mkdirSync(dirname(join(site, name)), { recursive: true });
  writeFileSync(join(site, name), text);
}

/** What the command prints. It has to succeed. */
export async function succeeds(site, ...args) {
  const { code, stdout, stderr } = await tracecast(args, { cwd: site });
  expect(code, stderr).toBe(0);
  return stdout;
}

export const run = (site, ...args) => succeeds(site, "run", "pipeline.yaml", "--quiet", ...args);

/** The stages of a folder's last run that performed a unit. */
export const performed = (out) =>
  latestRecord(out).stages.flatMap(({ name, units_run }) => (units_run > 0 ? name : []));

/** Every name in a folder, with its content, its times and its number of links. */
export const snapshot = (folder) =>
  entriesOf(folder).map((name) => {
    const stat = lstatSync(join(folder, name));
    const content = stat.isFile()
      ? digestOf(readFileSync(join(folder, name)))
      : stat.isSymbolicLink() && readlinkSync(join(folder, name));
    return [name, content, stat.mtimeMs, stat.ctimeMs, stat.nlink];
  });
