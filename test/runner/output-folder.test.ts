import { cpSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { dailyCycle, writeTrace } from "../support/google-trace.js";
import { hourlyRows, writeSeries } from "../support/series-table.js";
import { runPipeline, stagesRun, tableDigests, tempFolder, values } from "../support/tracecast.js";

let source;
let out;

beforeAll(async () => {
  source = writeTrace(dailyCycle(3));
  ({ out } = await runPipeline("google-2011", source, { select: "+task_labels" }));
});

test("a copy that lost its links still opens, is up to date, and takes new results", async () => {
  const copy = tempFolder();
  cpSync(out, copy, { recursive: true, dereference: true });
  expect(tableDigests(copy)).toEqual(tableDigests(out));
  const run = await runPipeline("google-2011", source, {
    out: copy,
    select: "+task_labels",
    set: { "labels.multiplier": 9 },
  });
  expect(stagesRun(run)).toEqual(["task_labels"]);
  expect(await values(copy, "SELECT count(*) FROM task_labels WHERE is_straggler")).toEqual([[0]]);
  expect(readdirSync(join(copy, ".tracecast/builds"))).toHaveLength(1);
});

test("a folder with someone else's tables is refused", async () => {
  const folder = tempFolder();
  mkdirSync(join(folder, "tables"));
  await expect(runPipeline("google-2011", source, { out: folder })).rejects.toMatchObject({ exitCode: 2 });
  expect(readdirSync(folder)).toEqual(["tables"]);
});

test("another kind of pipeline replaces the tables only when forced", async () => {
  const copy = tempFolder();
  cpSync(out, copy, { recursive: true, verbatimSymlinks: true });
  const table = writeSeries(hourlyRows("a", [1, 2, 3]));
  await expect(runPipeline("series", table, { out: copy, select: "series" })).rejects.toThrow(
    "would replace",
  );
  expect(tableDigests(copy)).toEqual(tableDigests(out));
  await runPipeline("series", table, { out: copy, select: "series", force: true });
  expect(Object.keys(tableDigests(copy))).toEqual(["series"]);
});
