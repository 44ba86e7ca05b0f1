// What a user knows beside the series: cycles, events, holidays, regressors and someone else's forecasts.

import { cpSync } from "node:fs";
import { join } from "node:path";
import { TimestampMillisecond, tableFromArrays, vectorFromArray } from "apache-arrow";
import { beforeAll, describe, expect, test } from "vitest";
import { forecast, loadPredictor } from "../../dist/api.js";
import { seededRandom } from "../../src/random.js";
import { expectDescribed } from "../support/catalogue.js";
import {
  hourlyRows,
  hourText,
  noisyCycle,
  START_MS,
  writeSeries,
  writeText,
} from "../support/series-table.js";
import { rows, runPipeline, tempFolder, values } from "../support/tracecast.js";

const FAST = { "forecast.effort": "fast", "forecast.horizon": 6, "backtest.buckets": 24 };
const HOURS = 16 * 24;
const cycle = noisyCycle(HOURS + 6);
const autoOf = async (out, id) =>
  (await values(out, `SELECT yhat FROM forecasts WHERE model = 'auto' AND unique_id = '${id}'`)).flat();
const near = (expected) =>
  expected.map((value) => expect.toSatisfy((actual) => Math.abs(actual - value) < 8));

describe("one run with all of it", () => {
  const random = seededRandom("batches");
  const batches = cycle.map(() => Math.floor(4 * random()));
  const inWindow = (hour) => hour % 96 < 2 && hour > 0;
  const SERIES = {
    driven: (y, hour) => y + 30 * batches[hour],
    maintained: (y, hour) => (inWindow(hour) ? y / 2 : y),
    failed: (y, hour) => (hour >= HOURS - 30 && hour < HOURS - 2 ? 0 : y),
  };
  const lines = Object.entries(SERIES).flatMap(([id, change]) =>
    cycle.map(
      (y, hour) =>
        `${id},${hourText(hour)},${hour < HOURS ? change(y, hour) : ""},${id === "driven" ? batches[hour] : 0}\n`,
    ),
  );
  const source = writeText(`unique_id,ds,y,Batches\n${lines.join("")}`);
  const events = [
    "Event;Start;End;unique_id;Factor",
    ...[96, 192, 288, 384].map((hour) => `patching;${hourText(hour)};${hourText(hour + 2)};maintained;`),
    `outage;${hourText(HOURS - 30)};${hourText(HOURS - 2)};failed;`,
    `move;${hourText(HOURS + 4)};${hourText(HOURS + 6)};failed;0`,
    "closed;2024-02-05;2024-02-06;;50%",
  ];
  const theirs = [1, 2, 3, 4, 5, 6].map((step) => {
    const y = SERIES.driven(cycle[370 + step], 370 + step);
    return `driven,${hourText(370 + step)},${hourText(370)},${y},${y + 2},0,${y - 3}\n`;
  });
  const outside = (text) =>
    writeText(
      `unique_id,ds,cutoff,y,MSTL,MSTL-lo-80,naive,remarks\n${text.replaceAll("\n", ",ok\n")}`,
      "cv.csv",
    );
  const set = {
    ...FAST,
    "source.regressors": "[batches]",
    "forecast.events": writeText(`${events.join("\r\n")}\r\n`, "events.csv"),
    "forecast.outside": outside(theirs.join("")),
    "forecast.quantiles": "[0.2, 0.975]",
    "forecast.cycles": "{maintained: [1d]}",
  };
  let out;
  beforeAll(async () => {
    ({ out } = await runPipeline("series", source, { set }));
  });

  test("a regressor, a window that has come before and a planned outage are used, and a past outage is not learned", async () => {
    const ahead = (change) => cycle.map(change).slice(HOURS);
    expect(await autoOf(out, "driven")).toEqual(near(ahead(SERIES.driven)));
    expect(await autoOf(out, "maintained")).toEqual(near(ahead(SERIES.maintained)));
    expect(await autoOf(out, "failed")).toEqual([...near(cycle.slice(HOURS, -2)), 0, 0]);
    const days =
      "SELECT mean FROM long_term WHERE unique_id = 'driven' AND period = 'day' AND ds BETWEEN '2024-02-04' AND '2024-02-07'";
    expect((await values(out, days)).flat().map((mean) => mean < 100)).toEqual([false, true, true, false]);
  });

  test("the cycles and quantiles that are asked for are published", async () => {
    expect(await values(out, "SELECT unique_id, buckets FROM cycles WHERE is_given")).toEqual([
      ["maintained", 24],
    ]);
    for (const table of ["forecasts", "backtests"]) {
      const sql = `SELECT bool_and(q10 <= q20 AND q20 <= q50 AND q95 <= q97_5), bool_or(q10 < q20) FROM ${table} WHERE model = 'auto'`;
      expect(await values(out, sql)).toEqual([[true, true]]);
    }
  });

  test("someone else's forecasts are scored on the rows that they have", async () => {
    const [[ours]] = await values(
      out,
      `SELECT avg(abs(y - yhat)) FROM backtests WHERE unique_id = 'driven' AND model = 'auto' AND cutoff = '${hourText(370)}'`,
    );
    expect(await values(out, "SELECT model, n, mae, vs_auto FROM leaderboard WHERE is_outside")).toEqual([
      ["MSTL", 6, expect.closeTo(2), expect.closeTo(2 / ours)],
      ["outside/naive", 6, expect.closeTo(3), expect.closeTo(3 / ours)],
    ]);
  });

  test("auto is loaded, and gives the table's forecasts and quantiles", async () => {
    const predictor = await loadPredictor(out, "driven", "auto");
    const known = [cycle.slice(0, HOURS).map(SERIES.driven), new Date(hourText(HOURS - 1))];
    const listed = await rows(
      out,
      "SELECT step, yhat, COLUMNS('^q\\d'), mean FROM forecasts WHERE unique_id = 'driven' AND model = 'auto'",
    );
    const close = (row) =>
      Object.fromEntries(Object.entries(row).map(([name, value]) => [name, expect.closeTo(value, 8)]));
    expect(predictor.predictQuantiles(...known, { batches })).toEqual(listed.map(close));
    expect(() => predictor.predict(...known)).toThrow("The regressor batches needs 390 values");
  });

  test("a single model loads from a folder that has only the models", async () => {
    const bare = tempFolder();
    cpSync(join(out, "models"), join(bare, "models"), { recursive: true, dereference: true });
    expect((await loadPredictor(bare, "failed", "naive")).predict([1, 2], new Date(0))).toEqual(
      Array(6).fill(2),
    );
  });

  test.each([
    [
      { "forecast.outside": outside(`driven,${hourText(3)},${hourText(2)},1,1,1,1\n`) },
      "shares no unique_id, cutoff and ds",
    ],
    [
      { "forecast.outside": outside(`driven,${hourText(371)},${hourText(370)},1,1,1,1\n`) },
      "differs from the series",
    ],
    [
      { "forecast.events": writeText("start,end\n2024-01-05 10:00,2024-01-05 09:00\n") },
      "no end after its start",
    ],
    [{ "forecast.holidays": "UK" }, "no holidays are known for UK"],
    [{ "forecast.horizon": 7 }, "known for 6 of the 7 buckets"],
    [{ "forecast.cycles": "{drivn: [5]}" }, "no such series"],
  ])("%j is refused", async (change, message) => {
    await expect(
      runPipeline("series", source, { out, set: { ...set, ...change }, select: "+leaderboard" }),
    ).rejects.toThrow(message);
  });
});

test("a lasting change keeps its values in, events multiply or add up, and one that takes all values leaves no forecast", async () => {
  const days = Array.from({ length: 60 }, (_, day) => hourText(24 * day).slice(0, 10));
  // The change was expected to be 1.5 times, and has been twice.
  const table = ["a", "b"].flatMap((id) =>
    days.map((day, index) => [id, day, (index < 30 ? 100 : 200) + (index % 3)]),
  );
  const events = writeText(`name,start,end,factor,unique_id
project,2024-01-31,2025-12-31,1.5,
cut,2024-03-02 00:00,2024-03-02 12:00,0,
flood,2024-03-02 12:00,2024-03-03 00:00,0,
sale,2024-03-03,,2,
trial,2023-01-01,2025-01-01,,b
`);
  const set = { ...FAST, "forecast.horizon": 3, "forecast.events": events };
  const { out } = await runPipeline("series", writeSeries(table), { set, select: "+skipped" });
  expect(await autoOf(out, "a")).toEqual(near([201, 0, 402]));
  expect(await values(out, "SELECT DISTINCT unique_id, reason FROM skipped")).toEqual([
    ["b", "the events of forecast.events take all its values"],
  ]);
});

test("a holiday ahead is as quiet as the earlier ones were", async () => {
  const holidays = [
    "01-01",
    "03-29",
    "04-01",
    "05-01",
    "05-09",
    "05-20",
    "10-03",
    "12-24",
    "12-25",
    "12-26",
    "12-31",
  ];
  const days = Array.from({ length: 275 }, (_, day) => hourText(24 * day).slice(0, 10));
  const table = days.map((day, index) => [
    "a",
    day,
    (holidays.includes(day.slice(5)) ? 40 : 100) + (index % 3),
  ]);
  const set = { ...FAST, "forecast.horizon": 3, "forecast.holidays": "DE", time_zone: "Europe/Berlin" };
  const { out } = await runPipeline("series", writeSeries(table), { set, select: "+forecasts" });
  expect((await autoOf(out, "a")).map((yhat) => yhat < 60)).toEqual([false, true, false]);
  await expectDescribed(out);
});

test("rows and an Arrow table are forecast and backtested in memory alike", async () => {
  const y = cycle.slice(0, 80);
  const times = y.map((_, hour) => START_MS + 3_600_000 * hour);
  const options = { horizon: 3, set: { "forecast.effort": "fast" } };
  const fromRows = await forecast(
    hourlyRows("a", y).map(([unique_id, ds, y]) => ({ unique_id, ds: new Date(ds), y })),
    options,
  );
  const table = tableFromArrays({
    unique_id: y.map(() => "a"),
    ds: vectorFromArray(times, new TimestampMillisecond()),
    y,
  });
  const fromTable = await forecast(table, options);
  expect(fromRows.forecasts.numRows).toBe(9);
  expect(fromRows.backtests.numRows).toBeGreaterThan(100);
  expect(String(fromTable.backtests)).toBe(String(fromRows.backtests));
  await expect(forecast([{ when: 1 }])).rejects.toThrow(/^The table has no column/);
});
