import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { loadPredictor } from "../../src/models/predictor-files.js";
import { dailyCycle, writeTrace } from "../support/google-trace.js";
import { runCommand, runPipeline, tableDigests, tempFolder, values } from "../support/tracecast.js";

const QUICK = {
  "network.epochs": 40,
  "network.learning_rate": 0.015,
  "backtest.buckets": 12,
  "load.forecast": false,
};

let source;
let run;
beforeAll(async () => {
  source = writeTrace(dailyCycle(10 * 24));
  run = await runCommand("google-2011", source, { set: { ...QUICK, workers: 2 } });
});

test("both resources are forecast hourly and daily, as two parts and their sum", async () => {
  const expected = ["cpu", "memory"].flatMap((resource) =>
    [
      ["daily", 7],
      ["hourly", 192],
    ].flatMap(([grain, steps]) =>
      ["", "/non_straggler", "/straggler"].map((part) => [`${resource}_${grain}${part}`, steps]),
    ),
  );
  const sql = "SELECT unique_id, count(*) FROM forecasts WHERE model = 'igru_sd' GROUP BY 1 ORDER BY 1";
  expect(await values(run.out, sql)).toEqual(expected);
  const gap = `
    SELECT max(abs(gap)) FROM (
      SELECT sum(CASE WHEN unique_id LIKE '%/%' THEN yhat ELSE -yhat END) AS gap FROM forecasts
      WHERE model = 'igru_sd' GROUP BY split_part(unique_id, '/', 1), step)`;
  expect((await values(run.out, gap))[0][0]).toBeLessThan(1e-9);
});

test("steps count from the last complete bucket, and a day is the sum of its local hours", async () => {
  const first = `
    SELECT cutoff, ds, yhat FROM forecasts
    WHERE step = 1 AND model = 'igru_sd' AND unique_id IN ('cpu_daily', 'cpu_hourly') ORDER BY unique_id`;
  const [day, hour] = await values(run.out, first);
  expect(hour.slice(0, 2)).toEqual(["2011-05-11T22:00:00.000Z", "2011-05-11T23:00:00.000Z"]);
  expect(day.slice(0, 2)).toEqual(["2011-05-11T04:00:00.000Z", "2011-05-12T04:00:00.000Z"]);
  const hours =
    "SELECT sum(yhat) FROM forecasts WHERE unique_id = 'cpu_hourly' AND model = 'igru_sd' AND step BETWEEN 6 AND 29";
  expect(day[2]).toBeCloseTo((await values(run.out, hours))[0][0], 9);
});

test("each part's network learns its own share of the cycle", async () => {
  for (const [part, tasks] of [
    ["straggler", 1],
    ["non_straggler", 3],
  ]) {
    const sql = `
      SELECT avg(abs(yhat / ${tasks} - 0.5 - 0.3 * sin(2 * pi() * (step - 1) / 24))) FROM forecasts
      WHERE unique_id = 'cpu_hourly/${part}' AND model = 'igru_sd' AND step <= 24`;
    expect((await values(run.out, sql))[0][0]).toBeLessThan(0.03);
  }
});

test("each part has a saved network of its own, and the engine is on record", async () => {
  const models = await values(
    run.out,
    "SELECT path, engine FROM models WHERE unique_id LIKE 'cpu%/%' AND model = 'igru_sd' AND fold = 'final'",
  );
  expect(models.map(([, engine]) => engine)).toEqual(["fused", "fused"]);
  const [first, second] = await Promise.all(models.map(([path]) => loadPredictor(join(run.out, path))));
  expect(first.learned.networks[0].shape).toMatchObject({ cell: "gru", units: 8, steps: 24 });
  expect(first.learned.networks[0].weights).not.toEqual(second.learned.networks[0].weights);
});

test("the run ends with the straggler share and where the tables are, and calls no request a provision", () => {
  expect(run.stdout).toContain("Stragglers: 240 of 960 labelled tasks (25.0%)");
  expect(run.stdout).toContain(join(run.out, "tables"));
  expect(run.stdout).not.toMatch(/provision/i);
});

test("the seed alone decides the forecasts, whatever the number of workers", async () => {
  const single = await runPipeline("google-2011", source, { set: QUICK });
  expect(tableDigests(single.out)).toEqual(tableDigests(run.out));
});

test("days can have networks of their own", async () => {
  const set = {
    ...QUICK,
    "forecast.daily": "direct",
    "forecast.resources": "[cpu]",
    "forecast.min_history": 8,
    "forecast.horizon": 2,
  };
  const { out } = await runPipeline("google-2011", source, { set, select: "+forecasts" });
  const sql =
    "SELECT cutoff, ds, round(yhat) FROM forecasts WHERE unique_id = 'cpu_daily' AND model = 'igru_sd' AND step = 1";
  expect(await values(out, sql)).toEqual([["2011-05-10T04:00:00.000Z", "2011-05-11T04:00:00.000Z", 48]]);
});

test("both engines give the same forecasts up to rounding, and another seed does not", async () => {
  const short = writeTrace(dailyCycle(20));
  const set = {
    "network.epochs": 2,
    "network.window": 4,
    "network.outputs": 2,
    "forecast.resources": "[cpu]",
    "forecast.horizon": 2,
    "load.forecast": false,
  };
  const out = tempFolder();
  const forecastsWith = async (more) => {
    await runPipeline("google-2011", short, { out, set: { ...set, ...more }, select: "+skipped" });
    return (await values(out, "SELECT yhat FROM forecasts WHERE model = 'igru_sd'")).flat();
  };
  const fused = await forecastsWith({});
  expect(await forecastsWith({ "forecast.seed": 2 })).not.toEqual(fused);
  expect(await forecastsWith({ "forecast.engine": "tfjs" })).toEqual(
    fused.map((yhat) => expect.closeTo(yhat, 3)),
  );
  expect((await values(out, "SELECT max(engine) FROM models"))[0][0]).toMatch(/^tfjs-/);
  expect(await values(out, "SELECT reason FROM skipped WHERE unique_id = 'cpu_daily'")).toEqual([
    [expect.stringContaining("raise forecast.horizon")],
  ]);
});
