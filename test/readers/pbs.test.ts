import { expect, test } from "vitest";
import { badInput, ingested } from "../support/ingested.js";
import { runPipeline, values } from "../support/tracecast.js";
import { writeFiles } from "../support/workload.js";

const T = Date.parse("2026-03-04T00:00Z") / 1000;
const DAY = 86_400;
/** The server's clock is five hours behind UTC, and nothing says so. */
const record = (at, kind, id, pairs = "") =>
  `${new Date((T + at - 18_000) * 1000).toISOString().replace(/(\d+)-(\d+)-(\d+)T([\d:]+).*/, "$2/$3/$1 $4")};${kind};${id}.head;${pairs}\n`;
const times = (submit, start) =>
  `user=ana queue=batch ctime=${T + submit} etime=${T + submit} start=${T + start}`;
const started = (id, submit, start, asked) => record(start, "S", id, `${times(submit, start)} ${asked}`);
const ended = (id, submit, start, end, asked, used = "Exit_status=0") =>
  record(end, "E", id, `${times(submit, start)} ${asked} end=${T + end} ${used}`);
const TORQUE =
  "Resource_List.nodes=2:ppn=4:gpus=1+big:ppn=2 Resource_List.pmem=512mb Resource_List.walltime=01:00:00";
const OPEN_PBS = "Resource_List.ncpus=4 Resource_List.ngpus=1 Resource_List.mem=8gb Resource_List.nodect=1";

test("the records of several days join into attempts", async () => {
  const source = writeFiles({
    20260303: [
      record(0, "Q", 1, "queue=batch"),
      started(1, 0, 60, TORQUE),
      record(90, "L", "license", "floating license hour:0"),
      record(100, "Q", "2[]", "queue=batch"),
      started("2[0]", 100, 200, OPEN_PBS),
      ended(
        "2[0]",
        100,
        200,
        800,
        OPEN_PBS,
        "Exit_status=0 resources_used.cput=00:20:00 resources_used.mem=1048576kb",
      ),
      started("2[1]", 100, 200, OPEN_PBS),
      record(300, "R", "2[1]"),
      record(400, "Q", 3, "queue=batch"),
      record(500, "Q", 4, "queue=batch"),
      started(5, 600, 700, TORQUE),
    ].join(""),
    20260304: [
      record(1000, "D", 3, "requestor=ana"),
      started("2[1]", 100, 2000, OPEN_PBS),
      ended("2[1]", 100, 2000, 2600, OPEN_PBS, "Exit_status=1"),
      ended(1, 0, 60, 3700, TORQUE, "Exit_status=271 resources_used.walltime=3640 resources_used.cput=18200"),
      ended(6, 2 * DAY, 2 * DAY, 2 * DAY + 5, OPEN_PBS),
    ].join(""),
  });
  const { out } = await runPipeline("pbs", source, { select: "+requests_hourly" });
  const sql = `SELECT job_id, task_index, epoch(submitted_at) - ${T}, wait_s, duration_s, state, cpu, memory, gpu, nodes, cpu_used FROM attempts`;
  expect(await values(out, sql)).toEqual([
    ["1", 0, 0, 60, 3640, "timed_out", 10, 5, 2, 3, 5],
    ["2", 0, 100, 100, 600, "completed", 4, 8, 1, 1, 2],
    ["2", 1, 100, 100, 100, "requeued", 4, 8, 1, 1, null],
    ["2", 1, 300, 1700, 600, "failed", 4, 8, 1, 1, null],
    ["3", 0, 400, null, null, "cancelled", null, null, null, null, null],
    ["4", 0, 500, null, null, "waiting", null, null, null, null, null],
    ["5", 0, 600, 100, null, "lost", 10, 5, 2, 3, null],
    ["6", 0, 2 * DAY, 0, 5, "completed", 4, 8, 1, 1, null],
  ]);
});

test("a record that is cut short is refused with its line", async () => {
  const text = started(1, 0, 60, TORQUE) + ended(1, 0, 60, 90, TORQUE).slice(0, 120);
  await expect(ingested("pbs", "ingest_pbs", writeFiles({ day: text }), "SELECT 1")).rejects.toMatchObject(
    badInput(/line 2.*cut short/),
  );
});
