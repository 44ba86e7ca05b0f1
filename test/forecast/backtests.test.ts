import { existsSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { hourlyRows, hourText, noisyCycle, writeSeries } from "../support/series-table.js";
import {
  pipelineFile,
  rows,
  runPipeline,
  sets,
  tempFolder,
  tracecast,
  values,
} from "../support/tracecast.js";

const HOURS = 120;
const SET = {
  "forecast.horizon": 4,
  "backtest.buckets": 24,
  "capacity.quantile": 0.9,
  "capacity.rule_days": 1,
};
const series = (valueAt) => Array.from({ length: HOURS }, (_, hour) => valueAt(hour));
const CYCLE = noisyCycle(HOURS + 6);
const ROWS = [
  ...hourlyRows("cycle", CYCLE.slice(0, HOURS)),
  ...hourlyRows(
    "gappy",
    series((hour) => (hour % 10 === 1 ? undefined : hour % 10 === 2 ? "" : CYCLE[hour])),
  ),
  ...hourlyRows(
    "seven",
    series(() => 7),
  ),
  ...hourlyRows(
    "ramp",
    series((hour) => hour),
  ),
  ...hourlyRows(
    "on/off",
    series((hour) => (hour % 2) * 10),
  ),
  ...hourlyRows(
    "young",
    series((hour) => (hour < HOURS - 14 ? undefined : CYCLE[hour])),
  ),
  ...hourlyRows("retired", CYCLE.slice(0, 60)),
  ...hourlyRows("three", [1, 2, 3]),
  ...hourlyRows(
    "typo",
    series((hour) => (hour === 50 ? "12o" : 1)),
  ),
  ...hourlyRows(
    "stray",
    series(() => 1),
  ),
  ["stray", "1970-01-01", 1],
];

let run;
let out;
beforeAll(async () => {
  run = await runPipeline("series", writeSeries(ROWS), { set: SET });
  out = run.out;
});

describe("backtests", () => {
  test("series share every cutoff of the span that has a whole horizon", async () => {
    const sql =
      "SELECT DISTINCT min(cutoff), max(cutoff), count(*), max(ds) FROM backtests WHERE unique_id NOT IN ('young', 'retired') GROUP BY unique_id, model";
    expect(await values(out, sql)).toEqual([[hourText(95), hourText(115), 21 * 4, hourText(119)]]);
  });

  test("a series that those would miss gets its own", async () => {
    const sql = "SELECT min(cutoff), max(ds) FROM backtests WHERE unique_id = 'retired'";
    expect(await values(out, sql)).toEqual([[hourText(39), hourText(59)]]);
    expect(await values(out, "SELECT count(*) FROM capacity WHERE level IS NULL")).toEqual([[0]]);
  });

  test("a gap is masked, and moves no date", async () => {
    const sql =
      "SELECT count(*), count(y), count(yhat) FROM backtests WHERE unique_id = 'gappy' AND model = 'auto' AND step = 1";
    expect(await values(out, sql)).toEqual([[21, 17, 21]]);
    const dates = "SELECT DISTINCT cutoff, ds FROM forecasts WHERE step = 4 AND unique_id <> 'retired'";
    expect(await values(out, dates)).toEqual([[hourText(119), hourText(123)]]);
    expect(run.stderr).toContain("Buckets without a value, masked in training and scores: 25 in 2 series.");
  });
});

describe("scores", () => {
  const score = async (id, model, step) =>
    (await rows(out, `FROM scores WHERE unique_id = '${id}' AND model = '${model}' AND step = ${step}`))[0];

  test("on a ramp the last value is off by the step", async () => {
    // Step 2 has the actuals 97 to 117, and the seasonal naive was off by 24 in training.
    const actuals = Array.from({ length: 21 }, (_, index) => 97 + index);
    expect(await score("ramp", "naive", 2)).toMatchObject({
      n: 21,
      mae: 2,
      mse: 4,
      mape: expect.closeTo(actuals.reduce((sum, y) => sum + 200 / y, 0) / 21, 9),
      wape: expect.closeTo(200 / 107, 9),
      mase: expect.closeTo(2 / 24, 9),
    });
  });

  test("MAPE leaves out actuals of 0 and says how many", async () => {
    expect(await score("on/off", "naive", 1)).toMatchObject({ n: 21, n_zero: 11, mape: 100, wape: 210 });
  });

  test("quantile loss and coverage", async () => {
    const tested = await rows(
      out,
      "FROM backtests WHERE unique_id = 'cycle' AND model = 'auto' AND step = 3",
    );
    const mean = (amountOf) => tested.reduce((sum, row) => sum + amountOf(row), 0) / tested.length;
    const losses = [10, 50, 90, 95].map((p) =>
      mean(({ y, [`q${p}`]: q }) => (y > q ? (y - q) * p : (q - y) * (100 - p)) / 100),
    );
    expect(await score("cycle", "auto", 3)).toMatchObject({
      quantile_loss: expect.closeTo(losses.reduce((a, b) => a + b) / 4, 9),
      coverage_q90: expect.closeTo(
        mean(({ y, q90 }) => Number(y <= q90)),
        9,
      ),
    });
  });

  test("a series that is always 7 is forecast as 7, and has no MASE", async () => {
    expect(
      await values(out, "SELECT DISTINCT yhat, q10, q95 FROM forecasts WHERE unique_id = 'seven'"),
    ).toEqual([[7, 7, 7]]);
    expect(await score("seven", "auto", 1)).toMatchObject({ mae: 0, mase: null });
  });
});

describe("auto", () => {
  test("is its members by their recorded weights", async () => {
    const sql = `
      SELECT sum(weight * member.yhat), any_value(auto.yhat)
      FROM weights JOIN forecasts AS member USING (unique_id, model, step)
      JOIN (FROM forecasts WHERE model = 'auto') AS auto USING (unique_id, step)
      WHERE fold = 'final' AND unique_id = 'cycle' AND step = 2`;
    const [[weighted, auto]] = await values(out, sql);
    expect(auto).toBeCloseTo(weighted, 9);
  });

  test("comes near the noise on a noisy cycle, and continues a ramp", async () => {
    const [cycle] = await rows(out, "FROM leaderboard WHERE unique_id = 'cycle' AND model = 'auto'");
    // The noise alone costs 3.2, and the last value about 16.
    expect(cycle.mae).toBeLessThan(5);
    expect(cycle.vs_naive).toBeLessThan(1 / 3);
    const [[yhat]] = await values(
      out,
      "SELECT yhat FROM forecasts WHERE unique_id = 'ramp' AND model = 'auto' AND step = 4",
    );
    expect(yhat).toBeCloseTo(123, 6);
  });

  test("quantiles never cross, and are never negative for these series", async () => {
    const sql =
      "SELECT bool_and(0 <= q10 AND q10 <= q50 AND q50 <= q90 AND q90 <= q95), count(q10) = count(*) FROM backtests WHERE unique_id <> 'young'";
    expect(await values(out, sql)).toEqual([[true, true]]);
  });
});

test("capacity is auto's quantile, beside the trailing p90 plus 15%", async () => {
  const [plan] = await rows(
    out,
    "FROM capacity JOIN forecasts USING (unique_id, step) WHERE unique_id = 'ramp' AND model = 'auto' AND step = 1",
  );
  // The last day holds 96 to 119. From cutoff c the rule gives 1.15 (c - 2.3), which is never short.
  let [idle, demand] = [0, 0];
  for (let cutoff = 95; cutoff <= 115; cutoff++) {
    for (let y = cutoff + 1; y <= cutoff + 4; y++)
      [idle, demand] = [idle + 1.15 * (cutoff - 2.3) - y, demand + y];
  }
  expect(plan).toMatchObject({
    quantile: 0.9,
    level: plan.q90,
    rule_level: expect.closeTo(1.15 * 116.7, 9),
    rule_shortfall: 0,
    rule_slack: expect.closeTo(idle / demand, 9),
  });
});

test("a bad series or a failed model is listed with its reason, and the rest run", async () => {
  expect(await values(out, "SELECT unique_id, reason FROM skipped WHERE model IS NULL")).toEqual([
    ["three", "too short: it has 3 values and needs 12; lower forecast.min_history"],
  ]);
  const failed =
    "SELECT reason FROM skipped WHERE unique_id = 'young' AND model = 'robust_gru' AND fold = 'final'";
  expect(await values(out, failed)).toEqual([[expect.stringContaining("too short: it has 14 values")]]);
  const models = (await values(out, "SELECT DISTINCT model FROM forecasts WHERE unique_id = 'young'")).flat();
  expect(models).toContain("auto");
  expect(models).not.toContain("robust_gru");
  expect(run.stderr).toContain("Series skipped: 1");
  expect(run.stderr).toMatch(
    /set aside, and leave gaps: 1 in 1 series. In "typo".*\n.*only the newest 200,000 .* "stray"/,
  );
});

describe("tracecast forecast", () => {
  const apply = (source, target) =>
    tracecast([
      "forecast",
      pipelineFile("series"),
      "--source",
      source,
      "--models",
      out,
      "--out",
      target,
      ...sets(SET),
    ]);

  test("repeats the run's forecasts on the same data, and moves on with newer data", async () => {
    const target = tempFolder();
    expect((await apply(writeSeries(ROWS), target)).code).toBe(0);
    expect(await rows(target, "FROM forecasts")).toEqual(await rows(out, "FROM forecasts"));
    expect(existsSync(join(target, "models"))).toBe(false);

    const newer = writeSeries([...hourlyRows("cycle", CYCLE), ...hourlyRows("new", CYCLE)]);
    await runPipeline("series", newer, { models: out, out: target, set: SET });
    expect(
      await values(
        target,
        "SELECT unique_id, ds, abs(yhat - 140) < 10, q90 > yhat FROM forecasts WHERE model = 'auto' AND step = 1",
      ),
    ).toEqual([["cycle", hourText(126), true, true]]);
    expect(await values(target, "SELECT DISTINCT unique_id, reason FROM skipped")).toEqual([
      ["new", `${out} has no such model saved`],
    ]);
  });

  test("refuses another horizon, and the folder that holds the models", async () => {
    const source = writeSeries(hourlyRows("cycle", CYCLE));
    await expect(
      runPipeline("series", source, { models: out, set: { "forecast.horizon": 9 } }),
    ).rejects.toMatchObject({
      exitCode: 2,
      message: expect.stringContaining("trained with forecast.horizon=4"),
    });
    await expect(runPipeline("series", source, { models: out, out, set: SET })).rejects.toMatchObject({
      exitCode: 2,
      message: expect.stringContaining("holds trained models"),
    });
  });
});

test("after quiet weekends, Monday's capacity does not dip", async () => {
  // Three weeks that end on Sunday night.
  const weeks = noisyCycle(3 * 168).map((y, hour) => (hour % 168 < 120 ? y : y / 10));
  const monday = await runPipeline("series", writeSeries(hourlyRows("office", weeks)), {
    select: "+capacity",
  });
  const sql = "SELECT min(level / (100 + 40 * sin(2 * pi() * (step - 1) / 24))) FROM capacity";
  expect((await values(monday.out, sql))[0][0]).toBeGreaterThan(0.9);
});
