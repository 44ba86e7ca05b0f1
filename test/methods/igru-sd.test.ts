import { expect, test } from "vitest";
import { dailyCycle, writeTrace } from "../support/google-trace.js";
import { pipelineFile, rows, sets, tempFolder, tracecast, values } from "../support/tracecast.js";

test("the paper's pipeline tests its third week, and prints the comparison beside the reported figures", async () => {
  const out = tempFolder();
  const set = sets({ "comparison.repeats": 2, "network.epochs": 2, "forecast.models": "[]" });
  const source = writeTrace(dailyCycle(23 * 24));
  const args = [
    "run",
    pipelineFile("igru-sd-paper"),
    "--source",
    source,
    "--out",
    out,
    "--select",
    "+comparison",
    ...set,
  ];
  const { code, stdout, stderr } = await tracecast(args);
  expect(code, stderr).toBe(0);

  expect(
    await values(out, "SELECT unique_id, first_ds, observed FROM series_index WHERE part_of IS NULL"),
  ).toEqual([
    ["cpu_daily", "2011-05-02T04:00:00.000Z", 21],
    ["cpu_hourly", "2011-05-02T04:00:00.000Z", 504],
  ]);
  expect(await values(out, "SELECT DISTINCT unique_id, ahead, n FROM comparison ORDER BY ALL")).toEqual([
    ["cpu_daily", "one step", 7],
    ["cpu_daily", "whole span", 7],
    ["cpu_hourly", "one step", 168],
    ["cpu_hourly", "whole span", 168],
  ]);
  const hourly = await rows(out, "FROM comparison WHERE unique_id = 'cpu_hourly' AND ahead = 'one step'");
  expect(hourly.map(({ model, labels, repeats }) => [model, labels, repeats])).toEqual([
    ["gru", null, 2],
    ["igru_sd", "as of", 2],
    ["igru_sd", "hindsight", 2],
    ["naive", null, 1],
    ["seasonal_naive", null, 1],
  ]);
  expect(hourly[1].mape_mean).not.toBe(hourly[2].mape_mean);
  expect(hourly[1].mape_sd).toBeGreaterThan(0);
  // The cycle repeats exactly.
  expect(hourly[4].mape_mean).toBeCloseTo(0, 9);
  expect(stdout).toMatch(/igru_sd +hindsight +2 .* 7\.32\n/);
  expect(stdout).toMatch(/With as-of labels the split .*; igru_sd loses to .*seasonal_naive\./);
});
