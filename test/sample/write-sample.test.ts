import { createHash } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import yargs from "yargs";
import { sampleCommand } from "../../src/cli/sample-command.js";
import { resolveOptions, type SampleOptions } from "../../src/sample/sample-options.js";
import { writeSample } from "../../src/sample/write-sample.js";
import { partTexts } from "./read-trace.js";

const BUNDLED = join(import.meta.dirname, "../../data-samples/google-2011");
const SMALL: SampleOptions = { days: 0.1, scale: 0.005, seed: 1, maxJobTasks: 50 };

let root: string;
let folder: string;
beforeEach(() => {
  root = mkdtempSync(join(tmpdir(), "tracecast-sample-"));
  folder = join(root, "it's a [trace]");
});
afterEach(() => rmSync(root, { recursive: true }));

const sha256 = (content: string | Buffer): string => createHash("sha256").update(content).digest("hex");
const digests = (trace: string): string[] =>
  [...partTexts(trace)].map(([path, text]) => `${path} ${sha256(text)}`);

test("the same seed gives the same rows, and another seed changes every file", async () => {
  await writeSample(folder, SMALL);
  await writeSample(join(root, "same"), SMALL);
  await writeSample(join(root, "other"), { ...SMALL, seed: 2 });
  expect(digests(join(root, "same"))).toEqual(digests(folder));
  expect(new Set([...digests(folder), ...digests(join(root, "other"))]).size).toBe(2 * 7);
});

test("the command's defaults make the bundled sample", async () => {
  await yargs(["sample", folder, "--quiet"]).command(sampleCommand).fail(false).parseAsync();
  expect(digests(folder)).toEqual(digests(BUNDLED));
});

test("the span of a part changes the files but not the rows", async () => {
  await writeSample(folder, SMALL);
  const { parts } = await writeSample(join(root, "short"), { ...SMALL, partS: 301 });
  expect(parts).toBe(29);
  const allRows = (trace: string): string => sha256([...partTexts(trace).values()].join(""));
  expect(allRows(join(root, "short"))).toBe(allRows(folder));
});

test("29 days make Google's 500 parts", () => {
  expect(resolveOptions({ days: 29, scale: 1, seed: 1 }).parts).toBe(500);
});

test("a part without rows still has its file", async () => {
  await writeSample(folder, { days: 0.1, scale: 0.0001, seed: 1, partS: 300 });
  const texts = partTexts(folder);
  expect(texts.size).toBe(3 * 29 + 1);
  expect([...texts.values()]).toContain("");
});

test("SHA256SUM lists every part in Google's form", async () => {
  await writeSample(folder, SMALL);
  for (const trace of [folder, BUNDLED]) {
    const lines = [...partTexts(trace).keys()].map(
      (path) => `${sha256(readFileSync(join(trace, path)))} *${path}\n`,
    );
    expect(readFileSync(join(trace, "SHA256SUM"), "utf8")).toBe(lines.join(""));
  }
});

test("the summary counts what was written, and progress reaches its total", async () => {
  const calls: number[][] = [];
  const summary = await writeSample(folder, SMALL, (done, total) => calls.push([done, total]));
  const texts = [...partTexts(folder)];
  for (const [table, rows] of Object.entries(summary.rows)) {
    const text = texts.flatMap(([path, part]) => (path.startsWith(table) ? part : [])).join("");
    expect(text.split("\n").length - 1).toBe(rows);
  }
  expect(summary.gzippedBytes).toBe(
    texts.reduce((sum, [path]) => sum + readFileSync(join(folder, path)).length, 0),
  );
  expect(calls).toEqual(Array.from({ length: 29 }, (_, index) => [index + 1, 29]));
});

test("an empty folder is filled", async () => {
  mkdirSync(folder);
  await writeSample(folder, SMALL);
  expect(readdirSync(folder).sort()).toEqual([
    "SHA256SUM",
    "job_events",
    "machine_events",
    "task_events",
    "task_usage",
  ]);
});

test("a folder with content, or a file, is refused and left alone", async () => {
  const file = join(root, "notes.txt");
  writeFileSync(file, "mine");
  await expect(writeSample(root, SMALL)).rejects.toMatchObject({
    fault: "usage",
    message: expect.stringContaining("is not empty"),
  });
  await expect(writeSample(file, SMALL)).rejects.toMatchObject({ fault: "usage" });
  expect(readdirSync(root)).toEqual(["notes.txt"]);
  expect(readFileSync(file, "utf8")).toBe("mine");
});

test.each([
  [{ days: 0 }, "days"],
  [{ days: Number.NaN }, "days"],
  [{ scale: -1 }, "scale"],
  [{ scale: Infinity }, "scale"],
  [{ seed: 1.5 }, "seed"],
  [{ partS: 10 }, "--part-seconds"],
  [{ maxJobTasks: 0 }, "--max-job-tasks"],
  [{ profile: "tiny" }, "calibrated or compact"],
  [{ days: 400, partS: 300 }, "longer parts"],
])("%o is refused", async (change, words) => {
  await expect(writeSample(folder, { ...SMALL, ...change } as SampleOptions)).rejects.toMatchObject({
    fault: "usage",
    message: expect.stringContaining(words),
  });
  expect(readdirSync(root)).toEqual([]);
});

test("the folder appears only when it is whole, and a failure leaves nothing", async () => {
  const writing = writeSample(folder, SMALL, (done) => {
    expect(existsSync(folder)).toBe(false);
    if (done === 25) throw new Error("stopped");
  });
  await expect(writing).rejects.toThrow("stopped");
  expect(readdirSync(root)).toEqual([]);
});

test("a file that cannot be written is reported, and leaves nothing", async () => {
  const writing = writeSample(folder, SMALL, (done) => {
    if (done === 1) rmSync(join(root, readdirSync(root)[0]!, "trace/task_events"), { recursive: true });
  });
  await expect(writing).rejects.toMatchObject({
    fault: "stage",
    message: expect.stringContaining("Could not write"),
  });
  expect(readdirSync(root)).toEqual([]);
});
