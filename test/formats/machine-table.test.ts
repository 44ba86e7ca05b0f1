// Reading a user's table of machines, up to the dataset `machine_parts`.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { withDatabase, writeParquet } from "#dist/tables/database.js";
import { packagePath } from "../../src/package-root.js";
import { machineSampleCsv } from "../../src/sample/machine-sample.js";
import { writeText } from "../support/series-table.js";
import { inThisThread, tempFolder } from "../support/tracecast.js";
import { unitsOf } from "../support/units.js";

const PIPELINE = writeText("source: { format: machine-table }\n", "machines.yaml");
const PARTS = `
  SELECT machine_id, strftime(make_timestamp(bucket_us), '%H:%M'), cpu_sum::DOUBLE, cpu_weight::INTEGER,
    memory_sum::DOUBLE, memory_weight::INTEGER, disk_weight::INTEGER
  FROM parts ORDER BY ALL`;

async function ingest(source: string, set: string[] = []): Promise<unknown[][]> {
  const parts: string[] = [];
  for (const unit of await unitsOf(PIPELINE, "ingest_machine_table", { source, set })) {
    const folder = tempFolder();
    await inThisThread.perform({
      unit,
      inputs: {},
      folder,
      scratch: tempFolder(),
      threads: 1,
      memoryMb: 1000,
    });
    parts.push(join(folder, "machine_parts.parquet"));
  }
  return withDatabase({ views: { parts } }, async (db) => (await db.runAndReadAll(PARTS)).getRowsJS());
}

const saveParquet = (sql: string, path: string): Promise<void> =>
  withDatabase({}, (db) => writeParquet(db, sql, path));

test("a spreadsheet's file is summed by machine and bucket, without its gaps", async () => {
  const lines = [
    "\ufeffFleet report",
    "",
    "Machine ID;Note;TS;CPU;Memory",
    '007;"a;b";01.02.2024 11:00;0,5;1.024,5',
    "007;;2024-02-01T10:04:59Z;0,25;NaN",
    "  ",
    ";;;;",
    " 007 ;;1706781900;;inf",
    "b;;1969-12-31 23:59Z;NA;2",
  ];
  const path = writeText(gzipSync(lines.join("\r\n")), "it's [a] fleet.csv.gz");
  expect(await ingest(path, ["time_zone=Europe/Berlin"])).toEqual([
    ["007", "10:00", 0.75, 2, 1024.5, 1, 0],
    ["007", "10:05", null, 0, null, 0, 0],
    ["b", "23:55", null, 0, 2, 1, 0],
  ]);
});

test("a folder's ids are text, whatever types its files have", async () => {
  const folder = tempFolder();
  await saveParquet(
    "SELECT 1 AS machine_id, TIMESTAMPTZ '2024-02-01 10:20Z' AS bucket_start, 0.5::FLOAT AS cpu, 'nan'::FLOAT AS disk",
    join(folder, "a.parquet"),
  );
  await saveParquet(
    "SELECT 5000000000 AS machine_id, TIMESTAMP '2024-02-01 11:59' AS ts, 2 AS cpu, 3 AS disk",
    join(folder, "b.parquet"),
  );
  writeFileSync(join(folder, "notes.txt"), "not a table");
  expect(await ingest(folder, ["machines.bucket_s=3600"])).toEqual([
    ["1", "10:00", 0.5, 1, null, 0, 0],
    ["5000000000", "11:00", 2, 1, null, 0, 1],
  ]);
  writeFileSync(join(folder, "c.csv"), "machine_id,ts,cpu\nc,2024-02-01,1\n");
  expect((await ingest(folder)).map(([id]) => id)).toEqual(["1", "5000000000", "c"]);
});

describe("bad input is refused with its place and remedy", () => {
  test.each([
    ["a,03/04/2026,1", /usage\.csv, line 3: ts in data row 2 is "03\/04\/2026".*source\.date_format/],
    ['a,2024-01-02,"1,234"', /usage\.csv, line 3: cpu in data row 2 is "1,234".*source\.decimal/],
    ["a,2024-01-02,1e30", /cpu in data row 2 is 1e30, past the limit/],
    [",2024-01-02,1", /data row 2 has no machine_id/],
    ["a,2024-01-02", /usage\.csv, line 3: the row has too few fields/],
  ])("%s", async (line, message) => {
    const path = writeText(`machine_id,ts,cpu\na,2024-01-01,1\n${line}\n`, "usage.csv");
    await expect(ingest(path)).rejects.toMatchObject({
      fault: "input",
      message: expect.stringMatching(message),
    });
  });

  test.each([
    ["host,ts,cpu\n", "usage.csv", "has no column machine_id"],
    ["", "usage.csv", "is empty"],
    ["machine_id,ts,cpu\n", "usage.parquet", "cannot be read as a table"],
  ])("%j as %s", async (text, name, message) => {
    await expect(ingest(writeText(text, name))).rejects.toThrow(message);
  });
});

test("the bundled sample is what its generator makes", () => {
  const bundled = gunzipSync(readFileSync(packagePath("data-samples", "machines", "usage.csv.gz")));
  expect(bundled.equals(Buffer.from(machineSampleCsv()))).toBe(true);
});
