// Two things are never merged because they share a name, one is never counted twice, and none is dropped in silence.

import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { badInput, ingested } from "../support/ingested.js";
import { runPipeline, tempFolder, tracecast, values } from "../support/tracecast.js";
import { iso, linesOf } from "../support/workload.js";

function tree(files) {
  const folder = tempFolder();
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

const HOURS = [0, 1, 2, 3].map((hour) => hour * 3600);
const host = (cpu) => linesOf([["ts", "cpu"], ...HOURS.map((at) => [iso(at), cpu])], ",");
const reply = (cluster, cpu, more) =>
  JSON.stringify({
    status: "success",
    ...more,
    data: {
      resultType: "matrix",
      result: [{ metric: { cluster, instance: "n" }, values: HOURS.map((at) => [1_772_582_400 + at, cpu]) }],
    },
  });
async function machines(files, set) {
  const { out } = await runPipeline("machines", tree(files), { select: "+machine_usage", set });
  return values(out, "SELECT machine_id, avg(cpu) FROM machine_usage GROUP BY ALL ORDER BY ALL");
}

test("machines of one name stay apart, or are refused until a setting names them", async () => {
  const twins = { "east/n1.csv": host(0.75), "west/n1.csv": host(0.25) };
  await expect(machines(twins)).rejects.toMatchObject(
    badInput(/east\/n1.csv and west\/n1.csv.*source.machine_pattern/),
  );
  expect(await machines(twins, { "source.machine_pattern": "(.*)[.]csv" })).toEqual([
    ["east/n1", 0.75],
    ["west/n1", 0.25],
  ]);
  expect(await machines({ "a.json": reply("east", "0.75"), "b.json": reply("west", "0.25") })).toEqual([
    ["east n", 0.75],
    ["west n", 0.25],
  ]);
});

test("a reply's rate is of the time before its stamp, and one with warnings is refused", async () => {
  const read = (text) =>
    ingested(
      "machines",
      "ingest_machine_table",
      tree({ "a.json": text }),
      "SELECT min(bucket_us) / 1e6 FROM machine_parts",
    );
  expect((await read(reply("east", "1"))).rows).toEqual([[1_772_582_400 - 300]]);
  await expect(read(reply("east", "1", { warnings: ["a store is down"] }))).rejects.toMatchObject(
    badInput(/warning/),
  );
});

test("rows that another column tells apart are not averaged", async () => {
  const rows = HOURS.flatMap((at) => [
    ["cores", "cpu", iso(at), 900],
    ["cores", "gpu", iso(at), 100],
  ]);
  const file = join(
    tree({ "s.csv": linesOf([["unique_id", "partition", "ds", "y"], ...rows], ",") }),
    "s.csv",
  );
  const read = (set) =>
    ingested("series", "series", file, "SELECT unique_id, avg(y) FROM series GROUP BY ALL ORDER BY ALL", set);
  await expect(read()).rejects.toMatchObject(badInput(/column partition tells apart/));
  expect((await read({ "source.split_by": "[partition]" })).rows).toEqual([
    ["cores/partition=cpu", 900],
    ["cores/partition=gpu", 100],
  ]);
  expect((await read({ "source.where": "{partition: gpu}" })).rows).toEqual([["cores", 100]]);
});

const jobs = (hours, { id = (hour) => `j${hour}`, cpu = 1, memory = "" } = {}) =>
  linesOf(
    [
      ["job", "submit", "start", "end", "cpu", "memory"],
      ...hours.map((hour) => [id(hour), ...[0, 5, 65].map((at) => iso(hour * 3600 + at)), cpu, memory]),
    ],
    ",",
  );
const submits = async (source, options) =>
  (
    await values(
      (
        await runPipeline("tasks", source, { select: "+attempts", ...options })
      ).out,
      "SELECT sum(submits) FROM attempts",
    )
  )[0][0];

test("rotated files are read, overlaps and links count once, and equal rows of one export apart", async () => {
  const source = tree({
    "jobs.csv": jobs([3, 4, 4]),
    "jobs.csv.1": jobs([2, 3]),
    "old/jobs.csv-20260302": jobs([0, 1]),
  });
  symlinkSync(source, join(source, "old", "loop"));
  symlinkSync(join(source, "jobs.csv"), join(source, "latest.csv"));
  expect(await submits(source, { out: join(tempFolder(), "job_id=77") })).toBe(6);
  expect(await submits(tree({ "part-0.csv": jobs([1, 1]), "part-1.csv": jobs([1]) }))).toBe(3);
});

test("rows without a job are one only where two exports agree on the time that they share", async () => {
  const id = () => "";
  expect(await submits(tree({ "a.csv": jobs([0, 1, 2, 3], { id }), "b.csv": jobs([2, 3, 4], { id }) }))).toBe(
    5,
  );
  expect(
    await submits(tree({ "a.csv": jobs([0, 2, 4, 6, 8], { id }), "b.csv": jobs([1, 4, 5, 9], { id }) })),
  ).toBe(9);
});

test("memory with a unit in one file and without in another needs the setting", async () => {
  const source = tree({ "a.csv": jobs([0], { memory: "2Gi" }), "b.csv": jobs([1], { memory: 2 ** 31 }) });
  await expect(runPipeline("tasks", source, { select: "+source_files" })).rejects.toMatchObject(
    badInput(/source.memory_unit/),
  );
  const { out } = await runPipeline("tasks", source, {
    select: "+source_files",
    set: { "source.memory_unit": "B" },
  });
  expect(await values(out, "SELECT sum(memory) FROM source_files")).toEqual([[4]]);
});

test("an empty CPU is unknown, and a gap in the series", async () => {
  const source = tree({ "a.csv": jobs([0, 1, 3, 4, 5]), "b.csv": jobs([2], { cpu: "" }) });
  const { out, stderr } = await runPipeline("tasks", source, {
    select: "+series",
    set: { "load.forecast": false },
  });
  expect(
    await values(
      out,
      "SELECT cpu, unsized FROM requests_hourly WHERE submits > 0 AND hour(bucket_start) IN (1, 2)",
    ),
  ).toEqual([
    [1, 0],
    [null, 1],
  ]);
  expect((await values(out, "SELECT y FROM series WHERE unique_id = 'cpu_hourly'")).flat()).toEqual([
    null,
    1,
    null,
    1,
    1,
    null,
  ]);
  expect(stderr).toContain("Requests that name no amount of CPU: 1 of 6");
});

test("a quiet run says what it left out, and values that pass the capacity make no machine hot", async () => {
  const source = tree({ "a.csv": `${host(1.8)}soon,1\n`, "b.xlsx": "" });
  const args = [
    "run",
    "machines",
    "--source",
    source,
    "--out",
    tempFolder(),
    "--quiet",
    "--set",
    "source.max_reject_share=0.5",
  ];
  const { code, stderr } = await tracecast([...args, "--select", "+misfits", "--select", "rejects"]);
  expect(code).toBe(0);
  for (const phrase of [
    /Not read.*b\.xlsx/,
    /[Mm]alformed/,
    /no machine is called hot or idle.*machines\.capacity/,
  ])
    expect(stderr).toMatch(phrase);
});

test("an export that gains a column is counted once, and two users' jobs of one name and second apart", async () => {
  const owned = (text, user) => text.replaceAll("\n", `,${user}\n`).replace(`memory,${user}`, "memory,user");
  expect(
    await submits(
      tree({ "data-2026-03-04.csv": jobs([0, 1]), "data-2026-03-05.csv": owned(jobs([1, 2]), "ana") }),
    ),
  ).toBe(3);
  const source = tree({
    "t.csv": `job,task,user,submit,cpu\netl,0,ana,${iso(0)},1\netl,0,ben,${iso(0)},1\n`,
  });
  const { out } = await runPipeline("tasks", source, { select: "+attempts" });
  expect((await values(out, "SELECT job_id FROM attempts")).flat()).toEqual(["etl", "etl@ben"]);
});
