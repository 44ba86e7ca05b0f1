import { expect, test } from "vitest";
import {
  EVICT,
  FAIL,
  FINISH,
  KILL,
  SCHEDULE,
  SUBMIT,
  taskEvent,
  UPDATE_RUNNING,
  writeTrace,
} from "../support/google-trace.js";
import { runPipeline, values } from "../support/tracecast.js";
import { iso, linesOf, swfText, writeFiles } from "../support/workload.js";

const attemptsOf = async (pipeline, source, columns) =>
  values(
    (await runPipeline(pipeline, source, { select: "+attempts" })).out,
    `SELECT ${columns} FROM attempts`,
  );

test("Google's events become attempts, across parts and where some are missing", async () => {
  const task = (index, ...events) =>
    events.map(([time, type]) => taskEvent(time, 1, index, type, { cpu: index || "" }));
  const rows = [
    ...task(0, [700, SUBMIT], [710, SCHEDULE], [800, EVICT], [801, SUBMIT], [900, SCHEDULE], [2000, FINISH]),
    ...task(1, [0, SUBMIT], [0, SCHEDULE], [650, FAIL], [651, SUBMIT], [660, SCHEDULE]),
    ...task(2, [700, SUBMIT], [750, KILL], [760, SUBMIT]),
    ...task(3, [700, SCHEDULE], [720, SCHEDULE], [750, FINISH]),
    ...task(4, [700, UPDATE_RUNNING]),
    taskEvent(700, "", "", SUBMIT),
  ];
  const columns = "task_index, attempt, wait_s, duration_s, state, cpu, submits";
  expect(await attemptsOf("google-2011", writeTrace(rows, { cuts: [1000] }), columns)).toEqual([
    [0, 1, 10, 90, "evicted", null, 1],
    [0, 2, 99, 1100, "completed", null, 1],
    [1, 1, 0, 50, "failed", 1, 0],
    [1, 2, 9, null, "running", 1, 1],
    [2, 1, null, null, "cancelled", 2, 1],
    [2, 2, null, null, "waiting", 2, 1],
    [3, 1, null, null, "ended", 3, 0],
    [3, 2, null, 30, "completed", 3, 0],
    [4, 1, null, null, null, null, 0],
    [null, null, null, null, null, 0.5, 1],
  ]);
});

test("a dump's carry its account, partition, QOS, nodes, limit and state", async () => {
  const row = (id, state, start, end, limit, nodes) => [
    id,
    "ana",
    "lab",
    "big",
    "long",
    iso(0),
    start,
    end,
    state,
    4,
    nodes,
    2,
    limit,
    "cpu=4",
  ];
  const dump = linesOf(
    [
      "JobID User Account Partition QOS Submit Start End State ReqCPUS NNodes ReqNodes Timelimit ReqTRES".split(
        " ",
      ),
      row(1, "TIMEOUT", iso(60), iso(3660), "01:00:00", 3),
      row(2, "CANCELLED by 7", "None", iso(5), "UNLIMITED", 0),
      row(3, "RUNNING", iso(10), "Unknown", "1-00:00:00", 1),
      row(4, "PENDING", "Unknown", "Unknown", "Partition_Limit", 0),
    ],
    "|",
  );
  const source = writeFiles({ dump });
  const common = ["ana", "lab", "big", "long", null, 0];
  expect(
    await attemptsOf(
      "slurm",
      source,
      "state, wait_s, nodes, limit_s, owner, account, partition, qos, memory, gpu",
    ),
  ).toEqual([
    ["timed_out", 60, 3, 3600, ...common],
    ["cancelled", null, 2, null, ...common],
    ["running", 10, 1, 86_400, ...common],
    ["waiting", null, 2, null, ...common],
  ]);
});

test("so do a table's and an SWF log's, as far as they have them", async () => {
  const table = `job,submit,start,end,cpu,state,nodes,limit_s,partition\na,${iso(0)},${iso(5)},${iso(9)},1,Failed,2,600,gpu\nb,${iso(0)},${iso(5)},${iso(9)},1,odd,many,,\n`;
  const columns = "state, nodes, limit_s, partition, account";
  expect(await attemptsOf("tasks", writeFiles({ "t.csv": table }), columns)).toEqual([
    ["failed", 2, 600, "gpu", null],
    ["ended", null, null, null, null],
  ]);
  expect(await attemptsOf("swf", writeFiles({ "log.swf": swfText() }), `DISTINCT ${columns}`)).toEqual([
    ["completed", null, null, null, "1"],
  ]);
});
