import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { initPipeline } from "#dist/init/init.js";
import { loadPipeline } from "#dist/pipeline/load-pipeline.js";
import { packagePath } from "../../src/package-root.js";
import { tempFolder, tracecast, values } from "../support/tracecast.js";
import { alibabaTexts, iso, linesOf, sacctRows, swfText, taskRows, writeFiles } from "../support/workload.js";

async function init(source, options) {
  const file = join(tempFolder(), "pipeline.yaml");
  return { ...(await initPipeline(source, file, options)), pipeline: loadPipeline(file) };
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

const STEPS = [...Array(6).keys()];
/** A week, which is too long for init to ask whether it is enough. */
const table = (header, rowOf, stepS = 300, lastS = 7 * 86_400) =>
  `${[header, ...[...STEPS.map((step) => step * stepS), lastS].map((at) => rowOf(iso(at)))].join("\n")}\n`;

test.each([
  ["one series", table("ds,y", (at) => `${at},5`, 86_400), "series", ["t", "5"]],
  [
    "Grafana's rows",
    `sep=;\r\n${table("Series;Time;Value", (at) => `"n1";"${at}";0.3`, 300, 1800)}`,
    "series",
    ["n1", "0.3"],
  ],
  [
    "counts named like a job's times",
    table("time,submit_jobs,end_jobs", (at) => `${at},20,16`, 3600, 21_600),
    "series",
    ["end_jobs", "16"],
  ],
  [
    "percent signs beside a calendar",
    table("Time,n1,n2,hour", (at) => `${at},12.5%,60%,3`),
    "machine-table",
    ["n1", "0.125"],
  ],
  [
    "one host's metrics",
    table("timestamp,load1,cpu_percent,mem_free_mb", (at) => `${at},1.5,40,4096`),
    "machine-table",
    ["t", "40", ""],
  ],
  [
    "kubectl top",
    table("time,NAME,CPU(cores),CPU%,MEMORY(bytes),MEMORY%", (at) => `${at},n1,1000m,25%,8Mi,50%`),
    "machine-table",
    ["n1", "0.25", "0.5"],
  ],
  [
    "sadf",
    table(
      "# hostname;interval;timestamp;CPU;%user;%idle",
      (at) => `n1;300;${at.replace("T", " ")} UTC;-1;85.00;10.00`,
    ),
    "machine-table",
    ["n1", "0.9"],
  ],
  [
    "sadf, saved again",
    table("hostname,timestamp,CPU,%user,%idle", (at) => `n1,${at},-1,85,10\nn1,${at},0,5,95`),
    "machine-table",
    ["n1", "0.9"],
  ],
  [
    "pods",
    table("name,cpu_milli,memory_mib,creation_time", (at) => `p${at.slice(8)},500,512,${at}`),
    "task-table",
    [expect.any(String), "0.5", "0.5"],
  ],
  [
    "UTF-16",
    Buffer.from(`\ufeff${table("job\tsubmit\tnum_gpus", (at) => `é\t${at}\t2`)}`, "utf16le"),
    "task-table",
    ["é", "", "", "2"],
  ],
])("%s is read as its header and values say", async (_, text, format, cells) => {
  const { preview, pipeline } = await init(join(writeFiles({ "t.csv": text }), "t.csv"));
  const [name, ...others] = preview.rows[1];
  expect(pipeline.format.name).toBe(format);
  expect([name, ...others.slice(format === "task-table" ? 4 : 1)].slice(0, cells.length)).toEqual(cells);
});

test("the other reading is named, and its flag gives it", async () => {
  const source = join(
    writeFiles({ "t.csv": "date,vc1,vc2\n03/04/2026,64,8\n04/04/2026,60,8\n05/04/2026,66,8\n" }),
    "t.csv",
  );
  const { stdout } = await tracecast(["init", source], { cwd: tempFolder() });
  expect(stdout).toContain("source.date_format=%d/%m/%Y");
  expect(stdout).toMatch(
    /add --format machine-table.\n.*--set source.date_format='%m\/%d\/%Y'.*Too little history.*--select series/s,
  );
  const { preview } = await init(source, { format: "machine-table", set: ["source.date_format=%m/%d/%Y"] });
  expect(preview.found).toBe("2 machines from 2026-03-04 to 2026-05-04.");
});

test.each([
  [{ dump: linesOf(sacctRows().slice(1), "|") }, /--noheader.*--set source.columns=/],
  [{ "t.csv": "job,submit,cpu\na,600,1\n" }, /--set source.origin=/],
  [
    { "t.csv": `job,submit,colour\na,${iso(0)},red\n` },
    /nearest is a table of tasks.*no column for cpu, gpu or nodes/,
  ],
  [{ "batch_task.csv": "100,700,1,1,2,Terminated,50,0.01\n" }, /2017/],
  [{ "task-events-part-00000-of-00500.csv": "600,,77,0\n" }, /task_events\/part-/],
])("for %j no pipeline is written, and the cause is named", async (files, message) => {
  const file = join(tempFolder(), "pipeline.yaml");
  await expect(initPipeline(writeFiles(files), file)).rejects.toMatchObject({
    fault: "input",
    message: expect.stringMatching(message),
  });
  expect(existsSync(file)).toBe(false);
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
  await expect(initPipeline(join(cwd, "it's #1.csv"), join(cwd, "pipeline.yaml"))).rejects.toThrow("--force");
  expect(readFileSync(join(cwd, "pipeline.yaml"), "utf8")).toBe(written);
});

test.each([
  ["pipeline.yaml", "machines.inventory=sizes.csv"],
  ["site/pipeline.yaml", "machines={inventory: sizes.csv}"],
])("a path in --set starts at the working folder, for %s and %s", async (file, assignment) => {
  const cwd = writeFiles({
    "sizes.csv": "machine_id,cores,memory_gib\nweb,8,32\n",
    "checks.sql": "FROM machine_usage WHERE false",
  });
  mkdirSync(join(cwd, "site"));
  const source = packagePath("data-samples", "machines", "usage.csv.gz");
  const args = ["init", source, "--file", file, "--set", assignment, "--set", "audits=[checks.sql]"];
  expect(await tracecast(args, { cwd })).toMatchObject({ code: 0 });
  const { machines, audits } = loadPipeline(join(cwd, file)).settings;
  expect([machines.inventory, ...audits]).toEqual([join(cwd, "sizes.csv"), join(cwd, "checks.sql")]);
});

test("what is no log is refused", async () => {
  await expect(init(writeFiles({ "letter.txt": "Dear all\nThe cluster is full\n" }))).rejects.toMatchObject({
    fault: "input",
  });
});

test("names that only resemble a format's or a column's are not taken for them", async () => {
  const text = `job_id,instance_type,creator,queued_at,cpu_limit_cores,cpu_request_cores\n1,m5,ana,${iso(0)},4,2\n2,m5,ana,${iso(9e5)},4,2\n`;
  const { columns } = await init(join(writeFiles({ "batch_tasks.csv": text }), "batch_tasks.csv"));
  expect(columns).toEqual({ job: "job_id", submit: "queued_at", cpu: "cpu_request_cores" });
});
