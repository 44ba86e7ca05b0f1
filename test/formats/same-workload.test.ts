import { join } from "node:path";
import { expect, test } from "vitest";
import { withDatabase, writeParquet } from "#dist/tables/database.js";
import { runPipeline, tempFolder, values } from "../support/tracecast.js";
import {
  alibabaTexts,
  googleTrace,
  linesOf,
  pbsText,
  sacctRows,
  swfText,
  tarGz,
  taskObjects,
  taskRows,
  writeFiles,
} from "../support/workload.js";

const { batch_task, batch_instance } = alibabaTexts();

async function asParquet() {
  const [csv, path] = [
    writeFiles({ "t.csv": linesOf(taskRows(), ",") }),
    join(tempFolder(), "tasks.parquet"),
  ];
  await withDatabase({ variables: { csv: join(csv, "t.csv") } }, (db) =>
    writeParquet(db, "FROM read_csv(getvariable('csv'))", path),
  );
  return path;
}

// Small batches and pieces, where given, show that neither changes a result.
test.each([
  ["Google's events", "google-2011", googleTrace],
  ["a sacct dump", "slurm", () => writeFiles({ dump: linesOf(sacctRows(), "|") })],
  ["PBS's records", "pbs", () => writeFiles({ 20260304: pbsText() })],
  ["an SWF log", "swf", () => writeFiles({ "log.swf": swfText() })],
  [
    "Alibaba's archives",
    "alibaba-2018",
    async () =>
      writeFiles({
        "batch_task.tar.gz": await tarGz("batch_task.csv", batch_task),
        "batch_instance.tar.gz": await tarGz("batch_instance.csv", batch_instance),
      }),
    { "limits.piece_mb": 0.0002, "limits.batch_rows": 8 },
  ],
  [
    "a CSV table",
    "tasks",
    () => writeFiles({ "tasks.csv": linesOf(taskRows(), ",") }),
    { "limits.batch_rows": 8 },
  ],
  ["a Parquet table", "tasks", asParquet],
  [
    "JSON Lines",
    "tasks",
    () => writeFiles({ "tasks.jsonl": linesOf(taskObjects().map((task) => [JSON.stringify(task)])) }),
  ],
])("the workload as %s gives the same labels and series", async (_, pipeline, write, set = {}) => {
  const { out } = await runPipeline(pipeline, await write(), { select: "+requests_hourly", set });
  expect(
    await values(
      out,
      "SELECT duration_s, round(cpu_mean, 6), is_long_tail, is_resource_hungry FROM task_labels ORDER BY job_id, task_index",
    ),
  ).toEqual([
    [100, 1, false, false],
    [100, 1, false, false],
    [100, 1, false, false],
    [900, 1, true, false],
    [120, 3, false, true],
    [100, 1, false, false],
    [80, 1, false, false],
    [50, 0.5, false, false],
    [100, 2, false, false],
    [300, 2, false, false],
    [10, 1, false, false],
  ]);
  expect(
    await values(
      out,
      `SELECT sum(submits) FILTER (class = 'straggler') AS slow, sum(cpu) FILTER (class = 'straggler') AS slow_cpu,
         sum(submits) AS submits, sum(cpu) AS cpu
       FROM requests_hourly GROUP BY bucket_start ORDER BY bucket_start`,
    ),
  ).toEqual([
    [1, 2, 4, 8],
    [1, 4, 4, 13],
    [0, 0, 0, 0],
    [0, 0, 2, 16],
    [0, 0, 1, 1],
  ]);
});
