import { expect, test } from "vitest";
import { badInput } from "../support/ingested.js";
import { runPipeline, values } from "../support/tracecast.js";
import { tarGz, writeFiles } from "../support/workload.js";

const TASKS = `M1,2,j_1,1,Terminated,100,900,50,0.5
R2_1,3.0,j_1,1,Terminated,4000,4100,100,101
M1,,j_2,1,Running,7300,0,,
M1,1,j_3,1,Terminated,7300,0,200,1
`;
const instance = (name, task, job, status, start, end, attempt = 1) =>
  `ins_${name},${task},${job},1,${status},${start},${end},m_1,${attempt},2,${status === "Terminated" ? "80,90,0.2,0.3" : ",,,"}\n`;
const INSTANCES = [
  instance(1, "M1", "j_1", "Terminated", 100, 200),
  instance(2, "M1", "j_1", "Terminated", 3700, 4300, 2),
  instance(2, "M1", "j_1", "Failed", 100, 150),
  // One of three.
  instance(3, "R2_1", "j_1", "Terminated", 4000, 4100),
  instance(4, "M1", "j_2", "Running", 7300, 0),
  instance(5, "M1", "j_3", "Terminated", 7300, 0),
  instance(6, "M1", "j_9", "Terminated", 200, 300),
];
const JOBS = "SELECT job_id, tasks, stragglers, submits, cpu_requested, memory_requested FROM jobs";

test("instances are their task's peers, and a job that the tables disagree on stays unlabelled", async () => {
  const source = writeFiles({ "batch_task.csv": TASKS, "batch_instance.csv": INSTANCES.join("") });
  const { out, stderr } = await runPipeline("alibaba-2018", source, { select: ["+jobs", "+series_index"] });
  expect(await values(out, JOBS)).toEqual([
    ["j_1/M1", 2, 1, 3, 1.5, 1.5],
    ["j_1/R2_1", 1, null, 3, 3, null],
    ["j_2/M1", 1, null, 1, null, null],
    ["j_3/M1", 1, 0, 1, 2, 1],
    ["j_9/M1", 1, null, 1, null, null],
  ]);
  expect(await values(out, "SELECT duration_s FROM task_labels WHERE task_index IN (2, 5)")).toEqual([
    [650],
    [null],
  ]);
  expect(
    await values(out, "SELECT sum(submits) FROM requests_hourly GROUP BY bucket_start ORDER BY bucket_start"),
  ).toEqual([[3], [4], [2]]);
  expect(stderr).toContain("Attempts that end before they start, left out of durations: 2.");
  expect(await values(out, "SELECT DISTINCT seasons FROM series_index WHERE grain = 'hourly'")).toEqual([
    [[24]],
  ]);
});

test("batch_task alone gives the requests", async () => {
  const { out, stderr } = await runPipeline("alibaba-2018", writeFiles({ "batch_task.csv": TASKS }), {
    select: "+requests_hourly",
  });
  expect(stderr).toContain("The source has no batch_instance");
  expect(
    await values(
      out,
      "SELECT class, sum(submits), sum(cpu) FROM requests_hourly WHERE submits > 0 GROUP BY class",
    ),
  ).toEqual([["unlabelled", 6, 6]]);
});

test("a malformed row in a later piece has its line in the whole file", async () => {
  const rows = [...INSTANCES.slice(0, 5), "ins_7,M1\n", ...INSTANCES.slice(5)].join("");
  const source = writeFiles({
    "batch_task.csv": TASKS,
    "batch_instance.tar.gz": await tarGz("batch_instance.csv", rows),
  });
  const run = (share) =>
    runPipeline("alibaba-2018", source, {
      select: "+rejects",
      set: { "limits.piece_mb": 0.0001, "source.max_reject_share": share },
    });
  await expect(run(0)).rejects.toMatchObject(
    badInput(/batch_instance\.tar\.gz, line 6: the row has too few fields/),
  );
  expect(await values((await run(0.2)).out, "SELECT file, line FROM rejects")).toEqual([
    ["batch_instance.tar.gz", 6],
  ]);
});

test("a start of 0 is unknown, and an instance that was interrupted beside its backup adds no time", async () => {
  const instances = [
    instance(1, "M1", "j_1", "Terminated", 150_000, 150_050),
    instance(2, "M1", "j_1", "Terminated", 0, 150_050),
    instance(3, "M1", "j_1", "Terminated", 150_000, 150_060),
    instance(3, "M1", "j_1", "Interrupted", 150_020, 150_060, 2),
  ];
  const source = writeFiles({
    "batch_task.csv": "M1,3,j_1,1,Terminated,150000,150060,100,1\n",
    "batch_instance.csv": instances.join(""),
  });
  const { out } = await runPipeline("alibaba-2018", source, { select: "+task_labels" });
  expect(await values(out, "SELECT duration_s, is_long_tail FROM task_labels")).toEqual([
    [50, false],
    [null, false],
    [60, false],
  ]);
});

test("mixed line ends in a trace are named as the cause", async () => {
  const source = writeFiles({ "batch_task.csv": TASKS.replace("\n", "\r\n") });
  await expect(runPipeline("alibaba-2018", source, { select: "+source_files" })).rejects.toThrow(
    "kinds of line ending",
  );
});
