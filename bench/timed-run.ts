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
