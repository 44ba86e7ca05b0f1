import { execFile } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { runPipeline as runFile } from "#dist/pipeline/run-pipeline.js";
import { readCurrentBuild } from "#dist/runner/manifest.js";
import { performHere } from "#dist/runner/perform.js";
import { readRows, withDatabase } from "#dist/tables/database.js";
import { publishedTables } from "#dist/tables/published.js";
import { digestOf } from "../../src/digest.js";
import { packagePath } from "../../src/package-root.js";

export const BIN = packagePath("dist", "cli", "bin.cjs");
export const pipelineFile = (name) => packagePath("pipelines", `${name}.yaml`);

const root = mkdtempSync(join(process.env.TRACECAST_TEST_ROOT, "worker-"));

/** An empty folder that lasts as long as the tests. */
export const tempFolder = (prefix = "t") => mkdtempSync(join(root, prefix));

/** Runs the command line as a user would. */
export function tracecast(args, { bin = BIN, env = {}, cwd = root } = {}) {
  return new Promise((resolve) => {
    execFile(
      process.execPath,
      [bin, ...args],
      { cwd, env: { ...process.env, ...env } },
      (error, stdout, stderr) => resolve({ code: error?.code ?? 0, stdout, stderr }),
    );
  });
}

export const sets = (settings) =>
  Object.entries(settings).flatMap(([key, value]) => ["--set", `${key}=${value}`]);

/** Runs a bundled pipeline from the command line. It has to succeed. */
export async function runCommand(
  name,
  source,
  { out = tempFolder(), select = [], set = {}, ...options } = {},
) {
  const selection = [select].flat().flatMap((selector) => ["--select", selector]);
  const args = ["run", pipelineFile(name), "--source", source, "--out", out, ...selection, ...sets(set)];
  const result = await tracecast(args, options);
  expect(result.code, result.stderr).toBe(0);
  return { ...result, out };
}

export const inThisThread = {
  slots: 1,
  perform: (assignment) => performHere({ ...assignment, memoryMb: 1000 }),
  close() {},
};

/** Runs a bundled pipeline in this thread, which saves starting Node and its workers. */
export async function runPipeline(
  name,
  source,
  { out = tempFolder(), select = [], set = {}, ...options } = {},
) {
  const results = [];
  const { record } = await runFile(pipelineFile(name), {
    source,
    out,
    set: sets(set).filter((_, index) => index % 2),
    select: [select].flat(),
    executor: inThisThread,
    observer: { onStage: (result) => results.push(result) },
    ...options,
  });
  const lines = results.flatMap(({ name, reasons, notices, warnings = [] }) => [
    reasons.length > 0 ? `${name} ran in` : name,
    ...notices,
    ...warnings,
  ]);
  return { out, record, stderr: lines.join("\n") };
}

/** Rows of a query over the published tables, with counts as numbers and instants as ISO text. */
export async function rows(out, sql) {
  const views = publishedTables(out, (name) => sql.includes(name));
  const found = await withDatabase({ views }, (db) => readRows(db, sql));
  return JSON.parse(JSON.stringify(found, (_, value) => (typeof value === "bigint" ? Number(value) : value)));
}

export const values = async (out, sql) => (await rows(out, sql)).map(Object.values);

/** The files of each table but the intermediate ones, of which some tell how the input was cut. */
export function resultTables(out) {
  const { tables = {} } = readCurrentBuild(out) ?? {};
  return publishedTables(out, (name) => !tables[name]?.intermediate);
}

/** The digest of every file of those. */
export function tableDigests(out) {
  return Object.fromEntries(
    Object.entries(resultTables(out)).map(([name, files]) => [
      name,
      files.map((file) => digestOf(readFileSync(file))),
    ]),
  );
}

/** Their rows, sorted, for comparing tables that are cut into other parts. */
export async function tableContents(out) {
  const views = resultTables(out);
  const each = Object.keys(views).map(
    (name) => `(SELECT list_sort(list(t::VARCHAR)) FROM ${name} t) AS ${name}`,
  );
  return (await rows(out, `SELECT ${each.join(", ")}`))[0];
}

/** What a run's record says of one stage. */
export const stageOf = ({ stages }, name) => stages.find((stage) => stage.name === name);

export const latestRecord = (out) => JSON.parse(readFileSync(join(out, "runs", "latest.json"), "utf8"));

export function copyOf(folder) {
  const copy = tempFolder();
  cpSync(folder, copy, { recursive: true, verbatimSymlinks: true });
  return copy;
}

/** The stages that a run's progress lines say it ran. */
export const stagesRun = ({ stderr }) => [...stderr.matchAll(/^(\w+) +ran in/gm)].map((match) => match[1]);

export const entriesOf = (folder) => readdirSync(folder, { recursive: true }).sort();
