import { expect, test } from "vitest";
import { hourlyRows, noisyCycle, writeSeries } from "../support/series-table.js";
import { runCommand, values } from "../support/tracecast.js";

test("a model that is one file and one entry in the list is trained, weighed, scored and saved", async () => {
  const cycle = noisyCycle(60);
  const { out } = await runCommand("series", writeSeries(hourlyRows("a", cycle)), {
    set: { "forecast.effort": "fast", "forecast.horizon": 2, "forecast.models": "[record]", workers: 1 },
    env: { NODE_OPTIONS: `--import=${new URL("toy/model.js", import.meta.url)}` },
    select: ["+leaderboard", "+models"],
  });
  const own = (columns, table) =>
    values(out, `SELECT DISTINCT ${columns} FROM ${table} WHERE model = 'record'`);
  expect(await own("yhat, q95 IS NOT NULL", "forecasts")).toEqual([[Math.max(...cycle), true]]);
  expect(await own("weight BETWEEN 1e-30 AND 0.1", "weights")).toEqual([[true]]);
  expect(await own("vs_auto > 1", "leaderboard")).toEqual([[true]]);
  expect(await own("max(path)", "models")).toEqual([["models/a/record"]]);
});
