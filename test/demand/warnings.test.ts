import { expect, test } from "vitest";
import { array, dumpAt, tableAt } from "../support/arrays.js";
import { runPipeline, tracecast, values } from "../support/tracecast.js";
import { iso, writeFiles } from "../support/workload.js";

const NEVER = 1e6;
const times = (count, duration) => Array(count).fill(duration);
const select = "+straggler_warnings";
const TASKS = [
  // Alone, at 1.5 times the mean of 100 s and its own 2,000.
  ...array(1, 0, [...times(9, 100), NEVER]),
  // Either could yet raise the mean past the other.
  ...array(2, 0, [...times(8, 100), NEVER, NEVER]),
  // Their limits say that neither can.
  ...array(3, 0, [...times(8, 100), NEVER, NEVER], () => ({ limit: 40 })),
  // All run alike.
  ...array(4, 0, times(10, NEVER)),
  // Barely longer than those that ended.
  ...array(5, 0, [...times(9, 1900), NEVER]),
  // They start in turn, and the oldest that runs is no longer than those that ended.
  ...array(6, 0, times(40, 0), (task) => ({ start: 60 * task, end: 60 * task + 1500 })),
  // So many run that they are the mean.
  ...array(7, 0, [...times(3, 100), ...times(7, NEVER)]),
];

test("a dump's running tasks are judged at the time that Elapsed shows, and explain says why", async () => {
  const { out } = await runPipeline("slurm", writeFiles({ "now.txt": dumpAt(TASKS, 2000) }), { select });
  const warned = await values(
    out,
    "SELECT job_id, task_index, is_certain, running_s, peers_s, as_of, probability FROM straggler_warnings ORDER BY ALL",
  );
  const asOf = `${iso(2000)}.000Z`;
  expect(warned).toEqual([
    ["1", 9, true, 2000, 290, asOf, 1],
    ["2", 8, false, 2000, 480, asOf, 0.99],
    ["2", 9, false, 2000, 480, asOf, 0.99],
    ["3", 8, true, 2000, 480, asOf, 1],
    ["3", 9, true, 2000, 480, asOf, 1],
  ]);
  const { stdout } = await tracecast(["explain", "1", "--out", out]);
  expect(stdout).toMatch(
    /9 +1.00 +2,000 +290 +certain, .*6.90 times its peers' mean; 9 of 10 tasks have ended and 1 run/,
  );
});

test("a task table's are judged at its newest time, by the labels' own centre", async () => {
  const mistyped = `9,0,${iso(5)},${iso(5)},${iso(30 * 86_400)},1\n`;
  const source = writeFiles({
    "tasks.csv": `${tableAt([...TASKS, ...array(8, 2000, [1])], 2000)}${mistyped}`,
  });
  const { out } = await runPipeline("tasks", source, { select, set: { "labels.centre": "median" } });
  expect(
    await values(
      out,
      "SELECT job_id, count(*), bool_and(is_certain), max(peers_s) FROM straggler_warnings GROUP BY ALL ORDER BY ALL",
    ),
  ).toEqual([
    ["1", 1, true, 100],
    ["2", 2, true, 100],
    ["3", 2, true, 100],
  ]);
});
