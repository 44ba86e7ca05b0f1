import { copyFileSync, existsSync, mkdirSync, readdirSync, renameSync, rmSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { messageOf, TracecastError } from "../errors.js";
import { readJson, writeJson } from "./json-file.js";
import { claimFolder } from "./output-folder.js";
import type { StageResult } from "./unit.js";

export interface StageRecord {
  name: string;
  status: "not_run" | "running" | "ran" | "up_to_date" | "failed" | "interrupted" | "killed";
  reasons: string[];
  rows: number | null;
  elapsed_s: number | null;
  units: number | null;
  units_run: number | null;
  units_borrowed: number;
  nodes: string[];
  retries: number;
  notices: string[];
  warnings: string[];
}

/** What the caller knows of a run. Its keys may be filled in as it learns them. */
export interface RunFacts {
  pipeline: string;
  source: string | null;
  settings: object | null;
  /** What the run was given beside its pipeline, and the working folder that those paths start from. */
  options?: { cwd?: string; out?: string; source?: string; set?: string[]; from?: string; models?: string };
  versions: Record<string, string>;
}

/** docs/nightly.md describes it. Keys may be added within a version. */
export interface RunRecord extends RunFacts {
  record_version: 1;
  status: "running" | "succeeded" | "failed" | "interrupted" | "killed";
  exit_code: number | null;
  error: string | null;
  started_at: string;
  elapsed_s: number;
  cpu_s: number;
  peak_memory_mb: number;
  host: string;
  pid: number;
  engine: string | null;
  /** About the output folder. Those of a stage are with the stage. */
  warnings: string[];
  stages: StageRecord[];
}

export interface Recorder {
  onStart(stages: string[]): void;
  onWork(stage: string, reasons: string[]): void;
  onStage(result: StageResult): void;
  onWarning(warning: string): void;
  /** Writes the record for the last time, and returns it. */
  finish(error?: unknown): RunRecord;
}

const RECORD_NAME = /^\d{8}T\d{6}\.\d{3}Z-\d+\.json$/;
const KEPT_RECORDS = 400;
/** Between a killed run and the next to hold the folder lie only runs that were refused. */
const RECENT_RECORDS = 20;

/** Keeps `<out>/runs/<time>-<pid>.json` current through a run, so that even a killed one leaves a record. */
export function createRecorder(out: string, facts: RunFacts): Recorder {
  const folder = join(out, "runs");
  const startedAt = new Date();
  const path = join(folder, `${startedAt.toISOString().replace(/[-:]/g, "")}-${process.pid}.json`);
  const engines = new Set<string>();
  const warnings: string[] = [];
  let stages: StageRecord[] = [];
  let stageStartedMs = Date.now();

  function save(status: RunRecord["status"], error?: unknown): RunRecord {
    const exitCode = error instanceof TracecastError ? error.exitCode : 1;
    const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
    const record: RunRecord = {
      record_version: 1,
      status,
      exit_code: status === "running" ? null : status === "succeeded" ? 0 : exitCode,
      error: error === undefined ? null : messageOf(error),
      started_at: startedAt.toISOString(),
      elapsed_s: (Date.now() - startedAt.getTime()) / 1000,
      cpu_s: Math.round((userCPUTime + systemCPUTime) / 1000) / 1000,
      peak_memory_mb: Math.round((maxRSS * 1024) / 1e6),
      host: hostname(),
      pid: process.pid,
      engine: [...engines].join(", ") || null,
      ...facts,
      warnings,
      stages,
    };
    claimFolder(out);
    mkdirSync(folder, { recursive: true });
    writeJson(path, record);
    // The latest run is the one that holds the folder, not one that it turned away.
    if (!(error instanceof TracecastError && error.fault === "locked")) {
      // Under a name of this run's own, since one that fails before the lock writes beside the holder.
      copyFileSync(path, `${path}.new`);
      renameSync(`${path}.new`, join(folder, "latest.json"));
    }
    return record;
  }

  const update = (name: string, change: Partial<StageRecord>): void => {
    stages = stages.map((stage) => (stage.name === name ? { ...stage, ...change } : stage));
  };

  return {
    onStart(names) {
      stages = names.map((name) => ({
        name,
        status: "not_run",
        reasons: [],
        rows: null,
        elapsed_s: null,
        units: null,
        units_run: null,
        units_borrowed: 0,
        nodes: [],
        retries: 0,
        notices: [],
        warnings: [],
      }));
      mkdirSync(folder, { recursive: true });
      tidyRecords(folder);
      save("running");
    },
    onWork(name, reasons) {
      update(name, { status: "running", reasons });
      save("running");
    },
    onStage({ name, elapsedMs, performed, borrowed, engines: used, ...result }) {
      const status = result.reasons.length > 0 ? "ran" : "up_to_date";
      const elapsed_s = elapsedMs / 1000;
      update(name, { status, elapsed_s, units_run: performed, units_borrowed: borrowed, ...result });
      for (const engine of used) engines.add(engine);
      stageStartedMs = Date.now();
    },
    onWarning(warning) {
      warnings.push(warning);
    },
    finish(error) {
      if (error === undefined) return save("succeeded");
      const status =
        error instanceof TracecastError && error.fault.startsWith("SIG") ? "interrupted" : "failed";
      const last = stages.find((stage) => stage.elapsed_s === null);
      if (last) update(last.name, { status, elapsed_s: (Date.now() - stageStartedMs) / 1000 });
      return save(status, error);
    },
  };
}

/** The record of the last run in a folder that could read its settings and went on to a stage. */
export function lastRecord(out: string): RunRecord | undefined {
  const folder = join(out, "runs");
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => RECORD_NAME.test(name)) : [];
  for (const name of names.sort().reverse()) {
    const record = readJson<RunRecord>(join(folder, name));
    if (record?.settings && record.stages.length > 0) return record;
  }
  return undefined;
}

/** Drops the oldest records. The caller holds the folder, so a run that still claims to was killed. */
function tidyRecords(folder: string): void {
  const names = readdirSync(folder).sort();
  const records = names.filter((name) => RECORD_NAME.test(name));
  const halfWritten = names.filter((name) => name.endsWith(".new") && RECORD_NAME.test(name.slice(0, -4)));
  for (const name of [...records.slice(0, -KEPT_RECORDS), ...halfWritten]) {
    rmSync(join(folder, name), { force: true });
  }
  for (const path of records.slice(-RECENT_RECORDS).map((name) => join(folder, name))) {
    const record = readJson<RunRecord>(path);
    if (record?.status !== "running") continue;
    const stages = record.stages.map((stage) =>
      stage.status === "running" ? { ...stage, status: "killed" } : stage,
    );
    writeJson(path, { ...record, status: "killed", stages });
  }
}
