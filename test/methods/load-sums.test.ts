import fc from "fast-check";
import { expect, test } from "vitest";
import { HOUR, tableOf } from "../support/load.js";
import { propertyRuns } from "../support/property-runs.js";
import { rows, runPipeline } from "../support/tracecast.js";
import { iso, writeFiles } from "../support/workload.js";

// Few different times, so that starts and ends often coincide, also with the edges of hours.
const span = fc.oneof(
  fc.integer({ min: 0, max: 12 }).map((quarters) => 900 * quarters),
  fc.integer({ min: 0, max: 30 * HOUR }),
);
const attempt = fc
  .record({
    kind: fc.constantFrom(
      "ended",
      "ended",
      "running",
      "waiting",
      "withdrawn",
      "earlier",
      "earlier and ended",
    ),
    at: span,
    wait: span,
    length: span,
    cpu: fc.constantFrom(0, 0.1, 1, 48),
    gpu: fc.constantFrom(0, 0, 0.5, 8),
    owner: fc.constantFrom("ana", "bo", null),
  })
  .map(({ kind, at, wait, length, ...task }) => ({
    submit: kind.startsWith("earlier") ? null : at,
    start: ["ended", "running"].includes(kind) ? at + wait : null,
    end: kind.endsWith("ended") || kind === "withdrawn" ? at + wait + length : null,
    ...task,
  }));

/** Each task's time held and time queued, by the definitions. */
function spansOf(tasks) {
  const times = (name) => tasks.flatMap((task) => task[name] ?? []);
  const [first, last] = [
    Math.min(...["submit", "start", "end"].flatMap(times)),
    Math.max(...times("submit")),
  ];
  return tasks.map(({ submit, start, end, ...task }) => ({
    ...task,
    held: submit === null || start !== null ? [start ?? first, end ?? last] : [0, 0],
    queued: submit === null ? [0, 0] : [submit, start ?? end ?? last],
  }));
}

const sum = (amounts) => amounts.reduce((total, amount) => total + amount, 0);
const overlap = ([from, until], start, end) => Math.max(0, Math.min(until, end) - Math.max(from, start));

test("load and waste agree with brute-force sums over random attempts", async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.array(attempt, { minLength: 10, maxLength: 40, size: "max" }),
      fc.constantFrom("UTC", "Asia/Kathmandu"),
      fc.constantFrom(20, 1e6),
      async (random, time_zone, batchRows) => {
        const tasks = [...random, { submit: 60, start: 60, end: 120, cpu: 1, gpu: 1, owner: "ana" }];
        const source = writeFiles({ "t.csv": tableOf(tasks.map((task, job) => ({ job, ...task }))) });
        const set = { time_zone, "load.group_by": "[owner]", "limits.batch_rows": batchRows };
        const { out } = await runPipeline("tasks", source, {
          select: ["+load_daily", "+waste_by_owner"],
          set,
        });
        const spans = spansOf(tasks);
        const hoursOf = (own, measure, resource) =>
          sum(own.map((task) => task[resource] * overlap(task[measure], -Infinity, Infinity))) / HOUR;

        for (const [table, width] of [
          ["load_hourly", HOUR],
          ["load_daily", 24 * HOUR],
        ]) {
          const found = await rows(
            out,
            `SELECT *, epoch(timezone('${time_zone}', bucket_start) - '${iso(0)}'::TIMESTAMP) AS start FROM ${table}`,
          );
          for (const { resource, group_by, group_name, start, held, held_peak, queued } of found) {
            const own = spans.filter(({ owner }) => group_by === "all" || owner === group_name);
            const mean = (measure) =>
              sum(own.map((task) => task[resource] * overlap(task[measure], start, start + width))) / width;
            const instants = [
              start,
              ...own.map((task) => task.held[0]).filter((at) => at > start && at < start + width),
            ];
            const heldAt = (at) =>
              sum(own.map((task) => (task.held[0] <= at && at < task.held[1] ? task[resource] : 0)));
            const expected = [mean("held"), Math.max(...instants.map(heldAt)), mean("queued")];
            expect([held, held_peak, queued], `${resource} of ${group_name} at ${start}`).toEqual(
              expected.map((value) => expect.closeTo(value, 7)),
            );
          }
          // No bucket is missing.
          const gpus = found.filter((row) => row.resource === "gpu" && row.group_by === "owner");
          for (const measure of ["held", "queued"])
            expect((sum(gpus.map((row) => row[measure])) * width) / HOUR).toBeCloseTo(
              hoursOf(spans, measure, "gpu"),
              6,
            );
        }
        for (const { owner, cpu_held_h, gpu_held_h, cpu_queued_h } of await rows(
          out,
          "FROM waste_by_owner",
        )) {
          const own = spans.filter((task) => task.owner === owner);
          const expected = [
            hoursOf(own, "held", "cpu"),
            hoursOf(own, "held", "gpu"),
            hoursOf(own, "queued", "cpu"),
          ];
          expect([cpu_held_h ?? 0, gpu_held_h ?? 0, cpu_queued_h ?? 0]).toEqual(
            expected.map((value) => expect.closeTo(value, 6)),
          );
        }
      },
    ),
    { seed: 14, numRuns: Math.ceil(propertyRuns(6) / 2), endOnFailure: true },
  );
});
