import { writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { seriesHistoryStages } from "#dist/pipeline/history-stages.js";
import { settingsSchema } from "#dist/pipeline/settings.js";
import { hourText, writeText } from "../support/series-table.js";
import { runPipeline, tempFolder, values } from "../support/tracecast.js";

const hourOf = (column) => `date_diff('hour', '${hourText(0)}', ${column})`;
/** A ramp, on which the naive forecast is short by its number of steps. */
const ramp = (header, hours) =>
  `${header}\n${Array.from({ length: hours }, (_, hour) => `a,${hourText(hour)},${hour}\n`).join("")}`;

test("each night's forecasts are kept as they were made, and scored once their actuals arrive", async () => {
  const [source, out] = [writeText(""), tempFolder()];
  const night = (hours, runs = 2) => {
    writeFileSync(source, ramp("unique_id,ds,y", hours));
    const set = {
      "forecast.horizon": 3,
      "forecast.models": "[gru]",
      "backtest.buckets": 3,
      "network.epochs": 1,
      "network.window": 4,
      "network.outputs": 3,
      "history.runs": runs,
    };
    return runPipeline("series", source, { out, set, select: "+history_scores" });
  };
  const naive = (table, columns) =>
    values(out, `SELECT ${hourOf("input_end")}, ${columns} FROM ${table} WHERE model = 'naive'`);
  const MADE = "model, ds, yhat, q90";

  const { record } = await night(20);
  expect(record.engine).toBe("fused");
  const made = await values(
    out,
    `SELECT ${MADE} FROM forecasts WHERE model IN ('auto', 'naive') ORDER BY ALL`,
  );
  expect(await naive("history_scores", "n")).toEqual([]);

  await night(22);
  expect(await naive("forecast_history", "step, yhat, y")).toEqual([
    [19, 1, 19, 20],
    [19, 2, 19, 21],
    [19, 3, 19, null],
    [21, 1, 21, null],
    [21, 2, 21, null],
    [21, 3, 21, null],
  ]);
  expect(await naive("history_scores", "n, mae, vs_naive")).toEqual([[19, 2, 1.5, 1]]);
  const kept = `SELECT ${MADE} FROM forecast_history WHERE model IN ('auto', 'naive') AND ${hourOf("input_end")} = 19 ORDER BY ALL`;
  expect(await values(out, kept)).toEqual(made);

  await night(22, 1);
  expect(await naive("forecast_history", "step")).toEqual([
    [21, 1],
    [21, 2],
    [21, 3],
  ]);
});

test("the newest runs are kept, and none of another format that the folder once held", () => {
  const [kept] = seriesHistoryStages(
    settingsSchema.parse({ source: { format: "series" }, history: { runs: 3 } }),
  );
  const run = (day, format = "series") => ({ key: `2024-01-0${day}`, stamp: { settings: { format } } });
  expect(kept.retain([run(2), run(4, "google-2011"), run(1), run(3)])).toEqual([run(3), run(2)]);
});

test("so are the forecasts of machines", async () => {
  const [source, out] = [writeText(""), tempFolder()];
  const set = {
    "machines.bucket_s": 3600,
    "machines.horizons_s": "[3600, 10800]",
    "lpaw.steps": 2,
    "lpaw.units": 2,
    "lpaw.epochs": 1,
    "tsa.epochs": 1,
    "tsa.k": 1,
  };
  for (const hours of [60, 62]) {
    writeFileSync(source, ramp("machine_id,ts,cpu", hours));
    await runPipeline("machines", source, { out, set, select: "+machine_history_scores" });
  }
  const naive = (table, columns) =>
    values(
      out,
      `SELECT ${hourOf("input_end")}, horizon_s, ${columns} FROM ${table} WHERE model = 'naive' AND horizon_s <= 10800`,
    );
  expect(await naive("machine_forecast_history", "yhat, y")).toEqual([
    [59, 3600, 59, 60],
    [59, 10_800, 59, null],
    [61, 3600, 61, null],
    [61, 10_800, 61, null],
  ]);
  expect(await naive("machine_history_scores", "n, mse")).toEqual([[59, 3600, 1, 1]]);
});
