import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { packagePath } from "#dist/package-root.js";
import type { RunRecord } from "#dist/runner/run-record.js";

export interface TimedRun {
  /** The whole command, from starting Node to publishing the tables. */
  seconds: number;
  record: RunRecord;
}

/** Runs a bundled pipeline as a user would. */
export function timeRun(pipeline: string, source: string, out: string, options: string[] = []): TimedRun {
  const command = [
    packagePath("dist", "cli", "bin.cjs"),
    "run",
    packagePath("pipelines", `${pipeline}.yaml`),
  ];
  const start = performance.now();
  execFileSync(process.execPath, [...command, "--source", source, "--out", out, ...options], {
    stdio: ["ignore", process.stderr, process.stderr],
  });
  const seconds = (performance.now() - start) / 1000;
  return { seconds, record: JSON.parse(readFileSync(join(out, "runs", "latest.json"), "utf8")) };
}

/** The stages after this one fit and score models, and take as long whatever the input's size. */
const LAST_DATA_STAGE = "series";

export function dataSeconds({ record }: TimedRun): number {
  const last = record.stages.findIndex(({ name }) => name === LAST_DATA_STAGE);
  return record.stages.slice(0, last + 1).reduce((sum, stage) => sum + stage.elapsed_s!, 0);
}

/** A column for each run of one pipeline, by its title. */
export function printStages(runs: Record<string, TimedRun>): void {
  const titles = Object.keys(runs).map((title) => title.padStart(16));
  console.log(`\n${"Seconds, and units run".padEnd(24)}${titles.join("")}`);
  for (const [index, { name }] of Object.values(runs)[0]!.record.stages.entries()) {
    const cells = Object.values(runs).map(({ record }) => {
      const { elapsed_s, units_run } = record.stages[index]!;
      return elapsed_s!.toFixed(1).padStart(10) + String(units_run).padStart(6);
    });
    console.log(name.padEnd(24) + cells.join(""));
  }
}
