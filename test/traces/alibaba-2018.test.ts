import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { readMachines } from "../support/machine-usage.js";
import { values } from "../support/tracecast.js";
import { tracePath } from "../support/traces.js";

test("each bucket of Alibaba's real rows is the mean of its valid CPU samples", async () => {
  const source = tracePath("alibaba-2018", "machine_usage.csv.gz");
  const samples = new Map<string, number[]>();
  for (const line of gunzipSync(readFileSync(source)).toString().trim().split("\n")) {
    const [machine, time, cpu] = line.split(",");
    const key = `${machine} ${Math.floor(Number(time) / 300)}`;
    if (!["", "-1", "101"].includes(cpu)) samples.set(key, [...(samples.get(key) ?? []), Number(cpu)]);
  }

  const { out } = await readMachines("alibaba-2018-usage", source);
  const found = await values(
    out,
    `SELECT concat(machine_id, ' ', (epoch(bucket_start) - epoch(TIMESTAMP '2018-01-01'))::BIGINT // 300) AS key, cpu
     FROM machine_usage WHERE cpu IS NOT NULL`,
  );
  expect(found.length).toBeGreaterThan(10_000);
  expect(found).toHaveLength(samples.size);
  for (const [key, cpu] of found) {
    const valid = samples.get(key)!;
    expect(cpu).toBeCloseTo(valid.reduce((sum, value) => sum + value) / valid.length, 9);
  }
});
