import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { initPipeline } from "#dist/init/init.js";
import { loadPipeline } from "#dist/pipeline/load-pipeline.js";
import { packagePath } from "../../src/package-root.js";
import { tempFolder, tracecast, values } from "../support/tracecast.js";
import { alibabaTexts, iso, linesOf, sacctRows, swfText, taskRows, writeFiles } from "../support/workload.js";

async function init(source) {
  const file = join(tempFolder(), "pipeline.yaml");
  return { ...(await initPipeline(source, file, false)), pipeline: loadPipeline(file) };
}

test.each([
  ["slurm", { "a.txt": linesOf(sacctRows(), "|") }, "11 requests from 2026-03-04"],
  ["swf", { "a.swf": swfText(), "notes.txt": "About this log" }, "11 requests"],
  ["alibaba-2018", { "batch_task.csv": alibabaTexts().batch_task }, "11 requests"],
  ["series", { "s.csv": "unique_id,ds,y\na,2026-01-01,1\na,2026-01-02,2\n" }, "1 series"],
  ["machine-table", { "m.csv": `Host;Time;CPU %\na;${iso(0)};55\nb;${iso(0)};5\n` }, "2 machines"],
  [
    "machine-table",
    { "m.json": '[{"metric": {"instance": "a"}, "values": [[1772582400, "1"]]}]' },
    "1 machine from",
  ],
  ["dux", { host: "871234567.0 0.5\n871234568.0 0.7\n" }, "1 machine from 1997"],
])("a folder in the format %s is recognised and tried", async (format, files, found) => {
  const source = writeFiles(files);
  const { preview, pipeline } = await init(source);
  expect(pipeline.settings.source.format).toBe(format);
  expect(pipeline.source.startsWith(source)).toBe(true);
  expect(preview).toMatchObject({ found: expect.stringContaining(found) });
});

test("Google's trace is recognised by its folders", async () => {
  const { preview, pipeline } = await init(packagePath("data-samples", "google-2011"));
  expect(pipeline.settings.source.format).toBe("google-2011");
  expect(preview.found).toContain("29 of task_events");
});

test("a dump without a header gets a pipeline, and the setting that it still needs", async () => {
  const { preview, format } = await init(writeFiles({ dump: linesOf(sacctRows().slice(1), "|") }));
  expect([format.name, preview.problem]).toEqual(["slurm", expect.stringContaining("source.columns")]);
});

test("the pipeline that init writes for a table with other names runs, and is not overwritten", async () => {
  const header = [
    "Workload",
    "Pod",
    "Created at",
    "Launched",
    "Completed",
    "Cores: requested",
    "cpu_usage_avg",
  ];
  const cwd = writeFiles({ "it's #1.csv": linesOf([header, ...taskRows().slice(1)], ",") });
  const { code, stdout } = await tracecast(["init", "it's #1.csv"], { cwd });
  expect(code).toBe(0);
  expect(stdout).toContain(
    "Recognised a table of tasks.\nColumns: Workload as job, Pod as task, Created at as submit",
  );
  expect(stdout).toContain("straggler labels: long tails and resource-hungry tasks");
  const written = readFileSync(join(cwd, "pipeline.yaml"), "utf8");
  expect(written).toMatch(/# The input is too short.*\n +grain: 5min/);

  expect((await tracecast(["run", "pipeline.yaml", "--select", "+jobs"], { cwd })).code).toBe(0);
  expect(await values(join(cwd, "out"), "SELECT sum(stragglers) FROM jobs")).toEqual([[2]]);
  await expect(initPipeline(join(cwd, "it's #1.csv"), join(cwd, "pipeline.yaml"), false)).rejects.toThrow(
    "--force",
  );
  expect(readFileSync(join(cwd, "pipeline.yaml"), "utf8")).toBe(written);
});

test("what is no log is refused", async () => {
  await expect(init(writeFiles({ "letter.txt": "Dear all\nThe cluster is full\n" }))).rejects.toMatchObject({
    fault: "input",
  });
});

test("names that only resemble a format's or a column's are not taken for them", async () => {
  const text = `job_id,instance_type,creator,queued_at,cpu_limit_cores,cpu_request_cores\n1,m5,ana,${iso(0)},4,2\n`;
  const { columns } = await init(join(writeFiles({ "batch_tasks.csv": text }), "batch_tasks.csv"));
  expect(columns).toEqual({ job: "job_id", submit: "queued_at", cpu: "cpu_request_cores" });
  await expect(init(writeFiles({ "t.csv": Buffer.from(`\ufeff${text}`, "utf16le") }))).rejects.toThrow(
    "UTF-8",
  );
});
