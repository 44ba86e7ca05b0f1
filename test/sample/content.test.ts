import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { DuckDBConnection } from "@duckdb/node-api";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { writeSample } from "../../src/sample/write-sample.js";
import { loadTrace, numberOf, partTexts } from "./read-trace.js";

const BUNDLED = join(import.meta.dirname, "../../data-samples/google-2011");
const AFTER = "9223372036854775807";

let folder: string;
let bundled: DuckDBConnection;
let calibrated: DuckDBConnection;

beforeAll(async () => {
  folder = mkdtempSync(join(tmpdir(), "tracecast-sample-"));
  await writeSample(folder, { days: 0.25, scale: 0.015, seed: 3, maxJobTasks: 400 });
  [bundled, calibrated] = await Promise.all([loadTrace(BUNDLED), loadTrace(folder)]);
  await bundled.run(`
    create table hourly as
    select ((time - 600000000) // 3600000000)::int + 19 as hour_from_sunday, sum(cpu) as cpu
    from task_events where event = 0 and time > 0 group by all;
    create table tasks as
    select job, task, min(time) as submitted, sum(time - time_before) filter (event_before = 1) as duration
    from steps where time < ${AFTER} group by all`);
});
afterAll(() => {
  bundled.closeSync();
  calibrated.closeSync();
  rmSync(folder, { recursive: true });
});

const count = (trace: DuckDBConnection, rows: string): Promise<number> =>
  numberOf(trace, `select count(*) from (from ${rows})`);

test("rows are spelled as Google's are", () => {
  const float = String.raw`(0|0\.0{0,3}[1-9]\d{0,3}|[1-9](\.\d{1,3})?(e-0[5-7])?)`;
  const hash = "[A-Za-z0-9+/]{43}=";
  const patterns: Record<string, RegExp> = {
    job_events: new RegExp(String.raw`^\d+,\d?,\d+,[0-8],${hash},[0-3],${hash},${hash}$`),
    machine_events: new RegExp(String.raw`^\d+,\d+,[0-2],${hash},${float},${float}$`),
    task_events: new RegExp(String.raw`^\d+,\d?,\d+,\d+,\d*,[0-8],${hash},[0-3],\d+(,${float}?){3},[01]?$`),
    task_usage: new RegExp(String.raw`^\d+(,\d+){4}(,${float}?){15}$`),
  };
  for (const [path, text] of partTexts(folder)) {
    const pattern = patterns[path.split("/")[0]!]!;
    expect(path).toMatch(/\/part-0000\d-of-0000[15]\.csv\.gz$/);
    expect(text.split("\n").filter((line) => !pattern.test(line))).toEqual([""]);
  }
});

describe.each([
  { name: "bundled", trace: () => bundled, partUs: 86_400e6, lastPart: 28 },
  { name: "calibrated", trace: () => calibrated, partUs: 5011e6, lastPart: 4 },
])("the $name trace", ({ trace, partUs, lastPart }) => {
  test.each(["job_events", "machine_events", "task_events", "task_usage"])(
    "sorts %s by time",
    async (table) => {
      expect(await count(trace(), table)).toBeGreaterThan(0);
      expect(await count(trace(), `${table} qualify time < lag(time) over (order by rowid)`)).toBe(0);
      expect(await count(trace(), `${table} where time between 1 and 599999999`)).toBe(0);
    },
  );

  test.each(["job_events", "task_events", "task_usage"])(
    "puts each row of %s in its time's part",
    async (table) => {
      const part = `least(${lastPart}, greatest(0, time::hugeint - 600000000) // ${partUs})`;
      expect(await count(trace(), `${table} where part <> ${part}`)).toBe(0);
    },
  );

  test.each(
    Object.entries({
      "task that breaks the life cycle": `steps where not case
        when event_before is null or event_before >= 2 then event = 0
        when event_before = 0 then event in (1, 5) else event >= 2 end`,
      "task that goes on after it finishes": "steps where event_before = 4",
      "attempt that changes machine":
        "steps where event_before = 1 and machine is distinct from machine_before",
      "update in the wrong state": `task_events u asof join steps s
        on u.job = s.job and u.task = s.task and u.time >= s.time
        where u.event = 7 and s.event <> 0 or u.event = 8 and s.event >= 2`,
      "task alive after its job's end": `steps s join job_events j using (job)
        where j.event >= 2 and s.is_last and (s.time > j.time or s.event < 2)`,
      "job submitted or ended twice": `(select job from job_events group by job
        having count(*) filter (event = 0) <> 1 or count(*) filter (event >= 2) > 1)`,
      "task placed on an absent machine": `steps s asof left join (from machine_events where event < 2) m
        on s.machine = m.machine and s.time >= m.time where s.event = 1 and m.event is distinct from 0`,
      "task left on a removed machine": `steps s join machine_events m using (machine)
        where s.event_before = 1 and m.event = 1 and m.time > s.time_before and m.time < s.time`,
      "usage without an attempt":
        "task_usage anti join (from steps where event = 1) using (job, task, machine)",
      "usage that is empty or crosses a period": `task_usage
        where end_time <= time or time // 300000000 <> (end_time - 1) // 300000000`,
    }),
  )("has no %s", async (_, rows) => {
    expect(await count(trace(), rows)).toBe(0);
  });

  test("keeps nearly every machine within its CPUs", async () => {
    const overloaded = `select avg((used > capacity)::int) from (
      select machine, time // 300000000, sum(cpu * (end_time - time) / 3e8) as used from task_usage group by all
    ) join (select machine, max(cpu) as capacity from machine_events group by all) using (machine)`;
    expect(await numberOf(trace(), overloaded)).toBeLessThan(0.01);
  });
});

describe("the bundled trace", () => {
  test.each(
    Object.entries({
      "all nine task events": "(select count(distinct event) as kinds from task_events) where kinds = 9",
      "all three machine events": `(select count(distinct event) as kinds from machine_events where time > 0)
        where kinds = 3`,
      "resubmissions after each interruption": `(select count(distinct event_before) as kinds from steps
        where event = 0) where kinds = 4`,
      "SUBMIT and SCHEDULE in one microsecond": "steps where event = 1 and time = time_before and time > 0",
      "tasks that never ran": "tasks where duration is null",
      "services from before the window": "steps where event = 1 and time = 0",
      "services that outlive the window": "steps where is_last and event = 1 and priority = 9",
      "task events after the window": `task_events where time = ${AFTER}`,
      "job events after the window": `job_events where time = ${AFTER}`,
      "empty requests": "task_events where event = 0 and cpu is null",
      "zero requests": "task_events where event = 0 and cpu = 0",
      "missing info of 0": "task_events where missing = 0",
      "missing info on jobs": "job_events where missing is not null",
      "jobs without task events": "job_events anti join task_events using (job)",
      "jobs of 20 tasks or more": "tasks where task >= 19",
      "logical names that recur":
        "(select 1 from job_events where event = 0 group by logical_name having count(*) > 500)",
      "short usage spans": "task_usage where end_time - time < 300000000",
      "usage that is all zero": "task_usage where cpu = 0 and memory = 0 and max_cpu = 0",
      "holes in a running task's usage": `task_usage window attempt as (partition by job, task, machine order by time)
        qualify time % 300000000 = 0 and time = lag(end_time) over attempt + 300000000`,
      "usage that trails its task": `task_usage u join steps s using (job, task)
        where s.event = 4 and u.end_time > s.time + 60000000`,
      "resource-hungry tasks": `(select job, avg(cpu) as cpu, sum(end_time - time) as length from task_usage
        group by job, task) qualify cpu > 1.5 * avg(cpu) over (partition by job)
        and length > 1.5 * avg(length) over (partition by job)`,
    }),
  )("has %s", async (_, rows) => {
    expect(await count(bundled, rows)).toBeGreaterThan(0);
  });

  test("has disk time for 14 days", async () => {
    const lastDay = "select (max(end_time) - 6e8) / 864e8 from task_usage where disk_time is not null";
    expect(await numberOf(bundled, lastDay)).toBe(14);
  });

  test("has mostly one-task jobs, and a user who submits a large share", async () => {
    const single = "select avg((size = 1)::int) from (select count(*) as size from tasks group by job)";
    expect(await numberOf(bundled, single)).toBeCloseTo(0.79, 1);
    const skew =
      "select max(jobs) / median(jobs) from (select count(*) as jobs from job_events group by owner)";
    expect(await numberOf(bundled, skew)).toBeGreaterThan(4);
  });

  test("has long-tail tasks in most hours", async () => {
    const hours = `select count(distinct (submitted - 600000000) // 3600000000) from (
      from tasks where submitted > 0 qualify duration > 1.5 * avg(duration) over (partition by job))`;
    expect(await numberOf(bundled, hours)).toBeGreaterThan(0.7 * 29 * 24);
  });

  test("has noisy daily and weekly cycles in requested CPU", async () => {
    const atLag = (hours: number): Promise<number> =>
      numberOf(
        bundled,
        `select corr(a.cpu, b.cpu) from hourly a join hourly b on b.hour_from_sunday = a.hour_from_sunday + ${hours}`,
      );
    const mean = (hours: string): Promise<number> =>
      numberOf(bundled, `select avg(cpu) from hourly where ${hours}`);
    expect(await atLag(24)).toBeGreaterThan((await atLag(12)) + 0.2);
    expect(await atLag(168)).toBeGreaterThan(await atLag(24));
    expect(await atLag(168)).toBeLessThan(0.9);
    expect(await mean("hour_from_sunday % 24 = 16")).toBeGreaterThan(
      1.5 * (await mean("hour_from_sunday % 24 = 6")),
    );
    expect(await mean("hour_from_sunday // 24 % 7 between 1 and 5")).toBeGreaterThan(
      1.3 * (await mean("hour_from_sunday // 24 % 7 in (0, 6)")),
    );
  });
});
