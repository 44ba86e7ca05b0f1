import { expect, test } from "vitest";
import { finishedJob, writeTrace } from "../support/google-trace.js";
import { writeText } from "../support/series-table.js";
import { runPipeline, values } from "../support/tracecast.js";

const select = "+usage_by_task";

test("Google's samples give a task's means, peaks, disk and last machine, over parts", async () => {
  const sample = (from, until, task, machine, cpu, maxCpu, maxMemory, diskIo, diskSpace) => ({
    table: "task_usage",
    time: from,
    text: [
      from * 1e6,
      until * 1e6,
      1,
      task,
      machine,
      cpu,
      0.25,
      0,
      0,
      0,
      maxMemory,
      diskIo,
      diskSpace,
      maxCpu,
      0,
      0,
      0,
      0,
      0,
      0,
    ].join(),
  });
  const source = writeTrace(
    [
      ...finishedJob(1, 900, [400, 100, 100]),
      sample(900, 1200, 0, 7, 0.25, 0.75, 0.5, 0.5, 0.125),
      sample(1200, 1300, 0, 5, 0.5, 0.625, 0.375, 0.25, 0.25),
      sample(900, 1000, 1, 7, 0.5, "", "damaged", "", ""),
    ],
    { cuts: [1100] },
  );
  const { out } = await runPipeline("google-2011", source, { select });
  expect(
    await values(
      out,
      "SELECT * EXCLUDE (job_id, disk_read_gib, disk_written_gib, last_sample_at) FROM usage_by_task",
    ),
  ).toEqual([
    [0, 400, 0.3125, 0.75, 0.25, 0.5, 0.4375, 0.25, "5"],
    [1, 100, 0.5, null, 0.25, null, null, null, "7"],
  ]);
});

test("Slurm's steps give a job's peak memory and disk, and its row the nodes", async () => {
  const times = "2024-01-01T00:00:00|2024-01-01T00:00:00|2024-01-01T00:10:00";
  const dump = `JobID|Submit|Start|End|State|ReqCPUS|TotalCPU|MaxRSS|MaxDiskRead|MaxDiskWrite|NodeList
1|${times}|COMPLETED|4|20:00||||n[1-2]
1.batch|${times}|COMPLETED|4|20:00|2G|512M|1024M|n1
2|${times}|COMPLETED|4|00:00||||n3
`;
  const { out } = await runPipeline("slurm", writeText(dump, "jobs.txt"), { select });
  expect(
    await values(
      out,
      "SELECT * EXCLUDE (task_index, disk_io_mean, disk_space_peak, last_sample_at) FROM usage_by_task",
    ),
  ).toEqual([["1", 600, 2, null, null, 2, 0.5, 1, "n[1-2]"]]);
});

test("a table of tasks gives the peaks and the machine that it has", async () => {
  const table =
    "job,submit,start,end,cpu,cpu_used,cpu_peak,node\nj,2024-01-01 00:00,2024-01-01 00:00,2024-01-01 00:01,2,500m,1.5,n1\n";
  const { out } = await runPipeline("tasks", writeText(table), { select });
  expect(
    await values(out, "SELECT length_s, cpu_mean, cpu_peak, memory_peak, machine_id FROM usage_by_task"),
  ).toEqual([[60, 0.5, 1.5, null, "n1"]]);
});
