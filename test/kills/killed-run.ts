import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect } from "vitest";
import { digestOf } from "../../src/digest.js";
import { BIN, tableContents } from "../support/tracecast.js";

const KILLS = Number(process.env.TRACECAST_KILLS ?? 200);
export const killsOf = (share) => Math.ceil(KILLS * share);
export const SEED = process.env.TRACECAST_KILLS_SEED ?? "1";
export const TIMEOUT_MS = 300_000 + KILLS * 30_000;

const STAGE_LINE = /^\w+ +(ran in|up to date)/;

/**
 * Starts the command line and sends it SIGKILL `delayMs` after it has reported `stages` stages. Counting stages
 * spreads the kills over a run on a machine of any speed. `meanwhile` is called at every stage's end.
 */
export async function killedRun(args, { stages, delayMs }, meanwhile) {
  const child = spawn(process.execPath, [BIN, ...args, "--verbose"], { stdio: ["ignore", "ignore", "pipe"] });
  const lines = [];
  let seen = 0;
  let timer;
  const arm = () => {
    if (seen === stages) timer = setTimeout(() => child.kill("SIGKILL"), delayMs);
  };
  arm();
  createInterface({ input: child.stderr }).on("line", (line) => {
    lines.push(line);
    if (!STAGE_LINE.test(line)) return;
    meanwhile(++seen);
    arm();
  });
  const [code, signal] = await once(child, "close");
  clearTimeout(timer);
  return { code, wasHit: signal === "SIGKILL", stagesDone: seen, stderr: lines.join("\n") };
}

/** Every table reads to its end, and the files are just those that the manifest lists. */
export async function expectWhole(out) {
  const { stages, from_good_run } = JSON.parse(readFileSync(join(out, "manifest.json"), "utf8"));
  const listed = Object.assign({}, ...Object.values(stages));
  const tables = readdirSync(join(out, "tables"), { recursive: true }).filter((name) => name.includes("."));
  const paths = new Set([...Object.keys(listed), ...tables.map((name) => join("tables", name))]);
  const found = [...paths].map((path) => [path, digestOf(readFileSync(join(out, path)))]);
  expect(Object.fromEntries(found)).toEqual(listed);
  expect(from_good_run).toBe(true);
  expect((await tableContents(out)).task_labels.length).toBeGreaterThan(0);
}
