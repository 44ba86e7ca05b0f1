import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { nameFiles } from "../../src/formats/machine-table/file-names.js";
import { badInput, ingested } from "../support/ingested.js";
import { writeFiles } from "../support/workload.js";

const PARTS = `SELECT machine_id, strftime(make_timestamp(bucket_us), '%y %H:%M'), (sum(cpu_sum) / sum(cpu_weight))::DOUBLE,
  (sum(memory_sum) / sum(memory_weight))::DOUBLE, (sum(disk_sum) / sum(disk_weight))::DOUBLE
  FROM machine_parts WHERE cpu_weight + memory_weight > 0 GROUP BY ALL ORDER BY ALL`;
const read = (source, set) => ingested("machines", "ingest_machine_table", source, PARTS, set);
const T = 1_772_582_400;
const series = (metric, ...values) => ({
  metric,
  values: values.map((value, step) => [T + 0.825 + 300 * step, value]),
});
const reply = (result, resultType = "matrix") =>
  JSON.stringify({ status: "success", data: { resultType, result } });

test("Prometheus replies, whole or bare, join by instance and take their metric from their place", async () => {
  const source = writeFiles({
    "1.json": reply([
      series({ __name__: "cpu", instance: "a:9100", job: "node" }, "0.5", "NaN"),
      series({ __name__: "cpu", instance: "b'", job: "x" }, "+Inf", "1e-1"),
    ]),
  });
  mkdirSync(join(source, "memory"));
  writeFileSync(
    join(source, "memory", "1.json"),
    `\ufeff${JSON.stringify([series({ instance: "a:9100" }, "0.25")])}`,
  );
  const { rows, notices } = await read(source);
  expect(rows).toEqual([
    ["a:9100", "26 00:00", 0.5, 0.25, null],
    ["b'", "26 00:05", 0.1, null, null],
  ]);
  expect(notices).toContain("Read as memory, with machines named by the label instance.");
});

test("series that share an instance stay apart, unless the setting joins them", async () => {
  const source = writeFiles({
    "cpu.json": reply(
      [
        ["a", "0", "1"],
        ["a", "1", "3"],
        ["b", "0", "5"],
      ].map(([instance, core, value]) => series({ instance, core }, value)),
    ),
  });
  const means = async (set) => (await read(source, set)).rows.map(([id, , cpu]) => [id, cpu]);
  expect(await means()).toEqual([
    ["0 a", 1],
    ["0 b", 5],
    ["1 a", 3],
  ]);
  expect(await means({ "source.machine_labels": "[instance]" })).toEqual([
    ["a", 2],
    ["b", 5],
  ]);
});

test("a wide table of steps is dated, and says so", async () => {
  const source = writeFiles({ "vms.csv": "row_name,007,12\n1,0.5,\n2,1,NA\n3,,2\n" });
  const { rows, notices } = await read(source, { "source.step_s": 600 });
  expect(rows.map((row) => row.slice(0, 3))).toEqual([
    ["007", "70 00:10", 0.5],
    ["007", "70 00:20", 1],
    ["12", "70 00:30", 2],
  ]);
  expect(notices).toContain("The first column counts steps, taken as 600 s each from 1970-01-01.");
});

test("files of one machine are named after it", async () => {
  const source = writeFiles({
    "web.example.csv": `Timestamp,CPU,Memory\n${T},0.5,0.25\n`,
    "db.csv": `,time,value\n0,${T},0.75\n`,
    "10.csv": `Timestamp [ms];\tCPU usage [MHZ];\tCPU usage [%];\tMemory capacity provisioned [KB];\tMemory usage [KB];\tDisk read throughput [KB/s];\tDisk write throughput [KB/s]
${T};\t99;\t120.0;\t800;\t200;\t1.5;\t2\n${T + 301};\t0;\t0.0;\t0;\t0;\t0;\t0\n`,
  });
  expect((await read(source)).rows).toEqual([
    ["10", "26 00:00", 1.2, 0.25, 3.5],
    ["10", "26 00:05", 0, null, 0],
    ["db", "26 00:00", 0.75, null, null],
    ["web.example", "26 00:00", 0.5, 0.25, null],
  ]);
});

test("a long table with other names is read once they are mapped", async () => {
  const source = writeFiles({ "t.csv": `when,host,load\n${T},1,0.5\n${T},2,0.25\n` });
  await expect(read(source)).rejects.toMatchObject(badInput(/most of its times repeat.*source\.columns/));
  const { rows } = await read(source, { "source.columns": "{machine_id: host, ts: when, cpu: load}" });
  expect(rows.map(([id, , cpu]) => [id, cpu])).toEqual([
    ["1", 0.5],
    ["2", 0.25],
  ]);
});

test.each([
  ["t.csv", `host,value\nweb,1\n`, /its first column holds no times/],
  ["t.csv", `time,cpu_pct,mem_pct\n${T},1,2\n`, /has no column machine_id or cpu.*source\.layout/],
  ["t.csv", `ts,cpu\n${T},1\n${T},2\n`, /has no column machine_id, but most of its times repeat/],
  ["t.csv", `time,a,b\n${T},1,2\n${T + 300},oops,x\n`, /line 3: .* is text.*Malformed rows: 1 of 2/],
  ["t.csv", `time,a,b\ns,%,%\n${T},1,2\n`, /line 2: .* is text, which is not clearly a time/],
  ["t.json", reply([]).slice(0, -3), /is not whole JSON/],
  ["t.json", '{"status":"error","error":"exceeded maximum resolution"}', /exceeded maximum resolution/],
  ["t.json", reply([{ metric: {}, value: [T, "1"] }], "vector"), /not the reply to a range query/],
  ["t.json", reply([series({ __name__: "node_cpu_seconds_total" }, "1")]), /Query its rate\(\)/],
  [
    "t.json",
    reply([series({ __name__: "a" }, "1"), series({ __name__: "b" }, "1")]),
    /mixes the metrics a and b/,
  ],
])("%s with %j is refused with its cause", async (name, text, message) => {
  await expect(read(writeFiles({ [name]: text }))).rejects.toMatchObject(badInput(message));
});

test.each([
  [
    ["july/web.csv.gz", "db/usage.csv", "machine_id=api/data_0.parquet"],
    ["web cpu", "db cpu", "api cpu"],
  ],
  [
    ["web-2026-03-02.csv", "web-2026-03-03.csv.1"],
    ["web cpu", "web cpu"],
  ],
  [
    ["web_cpu.csv", "web_mem.csv", "disk/web.csv"],
    ["web cpu", "web memory", "web disk"],
  ],
])("the paths %j name the machine and the metric that their files do not", (paths, named) => {
  expect([...nameFiles(paths).values()].map(({ stem, metric }) => `${stem} ${metric}`)).toEqual(named);
});

test("a row of sadf describes the interval before its stamp", async () => {
  const lines = [
    "# hostname;interval;timestamp;CPU;%idle",
    "n1;601;2026-03-04 00:10:00 UTC;-1;50",
    "n1;600;2026-03-04 00:20:01 UTC;-1;75",
  ];
  expect((await read(writeFiles({ "sa.csv": `${lines.join("\n")}\n` }))).rows).toEqual([
    ["n1", "26 00:00", 0.5, null, null],
    ["n1", "26 00:10", 0.25, null, null],
  ]);
});
