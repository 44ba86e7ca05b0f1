// Learning from a made-up site's ended jobs.

import { beforeAll, expect, test } from "vitest";
import { seededRandom } from "../../src/random.js";
import { array, dumpAt } from "../support/arrays.js";
import { runPipeline, stageOf, values } from "../support/tracecast.js";
import { iso, writeFiles } from "../support/workload.js";

const END = 30 * 3600;
const select = ["+straggler_scores", "+straggler_warnings", "+straggler_machines"];

/** An array of 16 every ten minutes, on 20 nodes. `isSlow` tasks take three times as long. */
function site(isSlow, nodeName = (node) => `n${node}`) {
  const random = seededRandom("site");
  return Array.from({ length: END / 600 }, (_, job) =>
    array(100 + job, 600 * job + 7, Array(16).fill(0), () => {
      const node = Math.floor(20 * random());
      return {
        node: nodeName(node),
        end: Math.round(600 * job + (1500 + 200 * random()) * (isSlow(node, random) ? 3 : 1)),
      };
    }),
  ).flat();
}
const runAt = (tasks, now, options = {}) =>
  runPipeline("slurm", writeFiles({ "dump.txt": dumpAt(tasks, now) }), { select, ...options });

const SLOW_NODE = site((node) => node === 7);
let out;
beforeAll(async () => {
  ({ out } = await runAt(SLOW_NODE, END));
});

test("a slow node is named, and its tasks are warned of from their start", async () => {
  expect(await values(out, "SELECT machine_id, long_tails > 5 * expected FROM straggler_machines")).toEqual([
    ["n7", true],
  ]);
  expect(await values(out, "SELECT arg_max(method, trained_at) FROM straggler_models")).toEqual([
    ["learned"],
  ]);
  const running = SLOW_NODE.filter(({ node, start, end }) => node === "n7" && start <= END && end > END);
  expect(
    await values(out, "SELECT job_id::INTEGER, task_index FROM straggler_warnings ORDER BY ALL"),
  ).toEqual(running.map(({ job, task }) => [job, task]));
  const [ours, spark] = await values(
    out,
    "SELECT f1, lead_median_s FROM straggler_scores ORDER BY method DESC",
  );
  expect(ours[0]).toBeGreaterThan(spark[0] + 0.2);
  expect(ours[1]).toBeGreaterThan(spark[1] + 1200);
});

test.each([3, 13, 26])("a dump of hour %i has the warnings that the backtest had then", async (hour) => {
  const { out: cut } = await runAt(SLOW_NODE, hour * 3600, { select: "+straggler_warnings" });
  const warned = await values(
    cut,
    "SELECT job_id, task_index, probability, is_certain FROM straggler_warnings ORDER BY ALL",
  );
  expect(warned.length).toBeGreaterThan(0);
  expect(warned).toEqual(
    await values(
      out,
      `SELECT job_id, task_index, probability, is_certain FROM straggler_backtests WHERE is_warned AND cutoff = '${iso(hour * 3600)}' ORDER BY ALL`,
    ),
  );
});

test("ten minutes later, a run that borrows the folder learns nothing again", async () => {
  const { record } = await runAt(SLOW_NODE, END + 600, { select: "+straggler_warnings", from: out });
  expect(stageOf(record, "straggler_models")).toMatchObject({ units_run: 0, units_borrowed: 3 });
  expect(stageOf(record, "straggler_warnings").rows).toBeGreaterThan(0);
});

test("long tails that fall at random name no machine", async () => {
  const { out } = await runAt(
    site((_, random) => random() < 0.05),
    END,
  );
  expect(await values(out, "FROM straggler_machines")).toEqual([]);
});

test("a task on several nodes counts for each", async () => {
  const pairs = site(
    (node) => node === 7 || node === 8,
    (node) =>
      `n[${[node, node + 1].map((each) => String(each).padStart(2, "0")).join(node % 2 ? "-" : ",")}]`,
  );
  const { out } = await runAt(pairs, END, { select: "+straggler_machines" });
  expect(await values(out, "SELECT machine_id FROM straggler_machines LIMIT 1")).toEqual([["n08"]]);
});
