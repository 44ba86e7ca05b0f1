import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { packagePath } from "../../src/package-root.js";
import { badInput, ingested } from "../support/ingested.js";
import { runPipeline, values } from "../support/tracecast.js";
import { iso, linesOf, writeFiles } from "../support/workload.js";

const read = (files, sql, set) =>
  ingested(
    "tasks",
    "ingest_task_table",
    writeFiles(files),
    `${sql} FROM listed_attempts ORDER BY ordinal`,
    set,
  );
const T = iso(0);

test("Kubernetes pods: nested keys, quantities, names and retries", async () => {
  const pod = (name, start, end) => ({
    metadata: { name, "job's name": `x'; DROP TABLE jobs; --`, creationTimestamp: `${T}Z` },
    status: {
      startTime: `${iso(start)}Z`,
      finishedAt: end === null ? "0001-01-01T00:00:00Z" : `${iso(end)}Z`,
    },
    cpu: "500m",
    memory: name === "b" ? "512Mi" : 2 ** 30,
  });
  const linesFor = (pods) => pods.map((each) => `${JSON.stringify(each)}\n`).join("");
  const source = writeFiles({
    "mon.jsonl": linesFor([pod("b", 0, 10), pod("a", 0, 10), pod("c", 0, null)]),
    "tue.jsonl": linesFor([pod("b", 0, 10), pod("c", 0, 3700), pod("c", 3800, 3900)]),
  });
  const columns = `{job: "metadata.job's name", task: metadata.name, submit: metadata.creationTimestamp, start: status.startTime, end: status.finishedAt}`;
  const run = (set) =>
    runPipeline("tasks", source, { select: "+requests_hourly", set: { "source.columns": columns, ...set } });
  await expect(run()).rejects.toMatchObject(
    badInput(/line 2: memory .* without a unit .* source\.memory_unit/),
  );

  const { out } = await run({ "source.memory_unit": "B" });
  expect(
    await values(
      out,
      "SELECT job_id, task_index, task_name, attempts, duration_s, is_straggler FROM task_labels",
    ),
  ).toEqual([
    ["x'; DROP TABLE jobs; --", 0, "a", 1, 10, false],
    ["x'; DROP TABLE jobs; --", 1, "b", 1, 10, false],
    ["x'; DROP TABLE jobs; --", 2, "c", 2, 3800, true],
  ]);
  // The retry counts when the first run ended.
  expect(
    await values(
      out,
      "SELECT sum(cpu), sum(memory) FROM requests_hourly GROUP BY bucket_start ORDER BY bucket_start",
    ),
  ).toEqual([
    [1.5, 2.5],
    [0.5, 1],
  ]);
});

test("a clock of the table's own, and ends that did not happen", async () => {
  const text = linesOf(
    [
      ["submit", "start", "end", "cpu"],
      [0, 0, 1500, 1],
      [1000, 2000, 0, 1],
      [1000, 0, 3000, 1],
      [1000, 3000, 2000, 1],
      [1000, "", "NaT", ""],
    ],
    ",",
  );
  const set = { "source.time_unit": "ms", "source.origin": "2026-03-04" };
  const { rows, notices } = await read(
    { "t.csv": text },
    "SELECT make_timestamp(submit_us), duration_us, state, is_reversed",
    set,
  );
  expect(rows).toEqual([
    [`${T}.000Z`, 1_500_000, "ended", false],
    [`${iso(1)}.000Z`, null, "open", true],
    [`${iso(1)}.000Z`, null, "ended", false],
    [`${iso(1)}.000Z`, null, "ended", true],
    [`${iso(1)}.000Z`, null, "open", false],
  ]);
  expect(notices).toContain("no straggler labels. Add job,");
});

test("ids past 2^53 stay whole in JSON Lines, and 12.0 is 12", async () => {
  const { rows } = await read(
    { "t.ndjson": `{"job": 9007199254740993, "task": 12.0, "submit": 1772582400000000, "cpu": 1}\n` },
    "SELECT job_id, task, make_timestamp(submit_us)",
  );
  expect(rows).toEqual([["9007199254740993", "12", `${T}.000Z`]]);
});

test.each([
  ["t.csv", "submit,cpu\n86400,1\n", {}, /line 2: submit .* "86400".*source\.time_unit/],
  ["t.csv", "submit,cpu\n2026-03-04 03:00:00 PM,1\n", {}, /not clearly a time.*source\.date_format/],
  ["t.csv", "submit,cpu\n2026-03-04 15:00:00 CST,1\n", {}, /not clearly a time/],
  ["t.csv", `submit,cpu\n${T},-2\n`, {}, /cpu in data row 1 is -2, which is negative/],
  ["t.csv", `submit,cpu\n${T},1\n`, { "source.columns": "{job: workload}" }, /has no column workload/],
  [
    "t.jsonl",
    `{"submit": "${T}", "cpu": 1}\n\n{"submit": "2026\n`,
    {},
    /line 3: the line is not one whole JSON object/,
  ],
])("%s with %j is refused with its cause", async (name, text, set, message) => {
  await expect(read({ [name]: text }, "SELECT 1", set)).rejects.toMatchObject(badInput(message));
});

test.each([
  [{ "source.columns": "{jb: x}" }, "job, task, submit"],
  [{ "source.peers": "[user]" }, "the format task-table has no use for it"],
])("%j is a wrong setting", async (set, message) => {
  await expect(read({}, "SELECT 1", set)).rejects.toMatchObject({
    fault: "usage",
    message: expect.stringContaining(message),
  });
});

test("offsets after a space, and what exports write for nothing", async () => {
  const text = `job,submit,cpu,memory
<none>,2026-03-03 16:00:00.000 -0800,<none>,4g
NULL,${T}.000GMT,\\N,1073741824000m
a,2026-03-04 00:00:00 Z,1,
`;
  const set = { time_zone: "Asia/Tokyo", "source.memory_unit": "B" };
  const { rows } = await read(
    { "t.csv": text },
    "SELECT job_id, make_timestamp(submit_us), cpu, memory",
    set,
  );
  expect(rows).toEqual([
    [null, `${T}.000Z`, null, 4],
    [null, `${T}.000Z`, null, 1],
    ["a", `${T}.000Z`, 1, null],
  ]);
});

test("rows that repeat a run are counted in a note, as is a coverage that rests on no ending", async () => {
  const source = writeFiles({ "t.csv": `job,task,submit,cpu\na,p,${T},8\na,p,${T},1\n` });
  const { stderr } = await runPipeline("tasks", source, { select: "+source_files" });
  expect(stderr).toContain("where only the last counts: 1.");
  expect(stderr).toContain("hold every request since 2026-03-04");
});

test("the docs' mapping reads a pod as Kubernetes lists it", async () => {
  const [, yaml] = /```yaml\n(.*?)```/s.exec(
    readFileSync(packagePath("docs", "formats", "task-table.md"), "utf8"),
  );
  const { columns, memory_unit } = parse(yaml).source;
  const pod = {
    metadata: {
      name: "p",
      creationTimestamp: `${T}Z`,
      labels: { "job-name": "etl", "batch.kubernetes.io/job-name": "etl" },
    },
    spec: { containers: [{ resources: { requests: { cpu: "250m", memory: "2Gi" } } }, { name: "proxy" }] },
    status: {
      startTime: `${T}Z`,
      containerStatuses: [{ state: { terminated: { finishedAt: `${iso(9)}Z` } } }],
    },
  };
  const set = { "source.columns": JSON.stringify(columns), "source.memory_unit": memory_unit };
  const { rows } = await read(
    { "pods.jsonl": JSON.stringify(pod) },
    "SELECT job_id, task, duration_us, cpu, memory",
    set,
  );
  expect(rows).toEqual([["etl", "p", 9e6, 0.25, 2]]);
});

test("a wait and a run time stand for start and end, and amounts take their units from the settings", async () => {
  const text = `submit,wait_time,run_time,cpu,gpu,n\n${T},1.5,1-00:01:00,500,50,2\n${T},0,1h30m,250,,1\n`;
  const set = {
    "source.duration_unit": "min",
    "source.cpu_unit": "millicores",
    "source.gpu_unit": "percent",
    "source.columns": "{replicas: n}",
  };
  const { rows } = await read(
    { "t.csv": text },
    "SELECT (start_us - submit_us) / 1e6, duration_us / 1e6, cpu::DOUBLE, gpu::DOUBLE",
    set,
  );
  expect(rows).toEqual([
    [90, 86_460, 1, 1],
    [0, 5400, 0.25, null],
  ]);
});

test("files joined by cat, with mixed line ends or in another encoding, give the clean rows", async () => {
  const text = `submit,cpu,owner\r\n${T},1,Zoë\nsubmit,cpu,owner\n${T},2,ana\r`;
  const clean = [["Zoë"], ["ana"]];
  expect((await read({ "t.csv": text }, "SELECT user_name")).rows).toEqual(clean);
  const latin = { "t.csv": Buffer.from(text, "latin1") };
  await expect(read(latin, "SELECT 1")).rejects.toMatchObject(badInput(/source.encoding/));
  expect((await read(latin, "SELECT user_name", { "source.encoding": "latin-1" })).rows).toEqual(clean);
});

test("a state says whether a row without an end is over, and an end in the future has not happened", async () => {
  const states = async (text) =>
    (await read({ "t.csv": text }, "SELECT state, start_us IS NOT NULL, duration_us")).rows;
  expect(await states(`submit,start,end,nodes,state\n${T},,,1,CANCELLED\n${T},${T},2095-01-01,1,\n`)).toEqual(
    [
      ["ended", false, null],
      ["open", true, null],
    ],
  );
  expect(
    await states(`submit,wait_time,run_time,cpu,state\n${T},5,9,1,Running\n${T},5,0,1,Pending\n`),
  ).toEqual([
    ["open", true, null],
    ["open", false, null],
  ]);
});
