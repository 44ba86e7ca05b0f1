import { beforeAll, describe, expect, test } from "vitest";
import { normal, seededRandom } from "../../src/random.js";
import { START_MS, writeText } from "../support/series-table.js";
import { rows, runCommand, runPipeline, tempFolder, values } from "../support/tracecast.js";

// 400 hourly buckets: 200 train, 100 validate and 100 test.
const HOURS = 400;
const SET = {
  "machines.bucket_s": 3600,
  "machines.horizons_s": "[60, 3600, 5400, 86400, 720000]",
  "machines.backtest_days": 1,
  "load.forecast": false,
  "lpaw.steps": 8,
  "lpaw.units": 16,
  "lpaw.epochs": 5,
  "tsa.epochs": 5,
  "tsa.k": 3,
};
const MACHINES = {
  cycle: (hour, noise) => 0.4 + 0.2 * Math.sin((2 * Math.PI * hour) / 24) + 0.02 * noise,
  // Peaks at noon, which is between the horizons asked for.
  noon: (hour, noise) => (Math.abs((hour % 24) - 12) <= 2 ? 0.95 : 0.2) + 0.01 * noise,
  idle: () => 0.01,
  ramp: (hour) => (hour % 10 === 0 ? undefined : hour / 1024),
  late: (hour) => (hour >= 350 ? 0.5 : undefined),
  left: (hour) => (hour < 320 ? 0.01 : undefined),
};

function writeUsage() {
  const random = seededRandom(3);
  const lines = Object.entries(MACHINES).flatMap(([id, cpuAt]) =>
    Array.from({ length: HOURS }, (_, hour) => [hour, cpuAt(hour, normal(random))])
      .filter(([, cpu]) => cpu !== undefined)
      .map(([hour, cpu]) => `${id},${START_MS / 1000 + hour * 3600},${cpu},${hour < 40 ? 0.5 : ""}\n`),
  );
  return writeText(`machine_id,ts,cpu,disk\n${lines.join("")}`);
}

let run;
let out;
beforeAll(async () => {
  run = await runCommand("machines", writeUsage(), { set: SET });
  out = run.out;
});

describe("scores", () => {
  const naive = (id, horizon) =>
    values(
      out,
      `SELECT mse, n FROM machine_scores WHERE model = 'naive' AND metric = 'cpu' AND machine_id = '${id}' AND horizon_s = ${horizon}`,
    );

  test("the last value carries over gaps, and only observed targets count", async () => {
    // Of the 90 observed targets, 10 follow a gap and are off by two steps of the ramp.
    expect(await naive("ramp", 3600)).toEqual([[expect.closeTo((80 + 10 * 4) / 90 / 1024 ** 2, 12), 90]]);
  });

  test("the last value is 0 before a machine's first sample", async () => {
    expect(await naive("late", 3600)).toEqual([[expect.closeTo(0.25 / 50, 9), 50]]);
    expect(await naive("late", 86_400)).toEqual([[expect.closeTo((24 * 0.25) / 50, 9), 50]]);
  });

  test("the training mean is that of the first half", async () => {
    const sql =
      "SELECT mse FROM machine_scores WHERE model = 'mean' AND metric = 'cpu' AND machine_id = 'ramp' AND horizon_s = 3600";
    const targets = Array.from({ length: 100 }, (_, index) => 300 + index).filter((hour) => hour % 10);
    const squares = targets.reduce((sum, hour) => sum + ((hour - 100) / 1024) ** 2, 0);
    expect(await values(out, sql)).toEqual([[expect.closeTo(squares / 90, 9)]]);
  });

  test("every model is scored on the same targets of every machine", async () => {
    const sql =
      "SELECT model, count(*), sum(n) FROM machine_scores WHERE metric = 'cpu' AND horizon_s = 3600 GROUP BY 1 ORDER BY 1";
    expect(await values(out, sql)).toEqual(
      ["auto", "lpaw", "mean", "naive", "ridge"].map((model) => [model, 6, 460]),
    );
  });

  test("auto beats the last value on the machines with a cycle", async () => {
    const sql = `
      SELECT sum(mse) FILTER (model = 'auto') / sum(mse) FILTER (model = 'naive') FROM machine_scores
      WHERE metric = 'cpu' AND horizon_s = 3600 AND machine_id IN ('cycle', 'noon')`;
    expect((await values(out, sql))[0][0]).toBeLessThan(0.5);
  });
});

test("a horizon that the data cannot serve is skipped with its reason", async () => {
  expect(
    await values(out, "SELECT horizon_s, reason FROM machine_skipped WHERE metric = 'cpu' AND fold = 'test'"),
  ).toEqual([
    [60, "the horizon is shorter than the data's sampling of 3600 s"],
    [5400, expect.stringContaining("not a whole number of buckets")],
    [720_000, "too little history: cpu spans 400 buckets, and this needs 804"],
  ]);
  const disk =
    "SELECT reason FROM machine_skipped WHERE metric = 'disk' AND fold = 'final' AND horizon_s = 3600";
  expect(await values(out, disk)).toEqual([["disk stops more than a day before the input does"]]);
  expect(await values(out, "SELECT max(n) FROM machine_scores WHERE metric = 'disk'")).toEqual([[10]]);
});

test("forecasts start at the last bucket, and auto's have an upper quantile", async () => {
  const [day] = await rows(
    out,
    "FROM machine_forecasts WHERE model = 'auto' AND machine_id = 'cycle' AND horizon_s = 86400",
  );
  expect(day).toMatchObject({
    cutoff: "2024-01-17T15:00:00.000Z",
    ds: "2024-01-18T15:00:00.000Z",
    quantile: 0.95,
  });
  expect(day.yhat).toBeCloseTo(MACHINES.cycle(15, 0), 1);
  expect(day.upper).toBeGreaterThan(day.yhat);
  expect(
    await values(out, "SELECT count(DISTINCT machine_id) FROM machine_forecasts WHERE upper IS NOT NULL"),
  ).toEqual([[6]]);
});

test("the console has the watchlist and the sizes", () => {
  expect(run.stdout).toMatch(
    /hot, cpu: 1 \(noon\).*silent, cpu: 1 \(left\).*stuck, cpu: 1 \(idle\).*CPU: .* should grow/s,
  );
});

test("the auto-encoder writes its codes, costs and reconstruction error", async () => {
  expect(await values(out, "SELECT count(*), max(len(code)) FROM tsa_codes WHERE metric = 'cpu'")).toEqual([
    [HOURS, 3],
  ]);
  expect(await values(out, "SELECT list(epoch) FROM tsa_costs WHERE metric = 'cpu'")).toEqual([
    [[1, 2, 3, 4, 5]],
  ]);
  expect(await values(out, "SELECT sum(n) FROM tsa_reconstruction WHERE metric = 'cpu'")).toEqual([[460]]);
});

test("the paper's pipeline compares every rival and sweeps k", async () => {
  const set = {
    ...SET,
    "source.format": "machine-table",
    "machines.metrics": "[cpu]",
    "tsa.sweep": "[1, 3]",
  };
  const paper = await runPipeline("l-paw-paper", writeUsage(), { set });
  const sql =
    "SELECT model, epoch_s > 0 FROM machine_leaderboard WHERE horizon_s = 3600 AND mse_p10 <= mse_p90 ORDER BY 1";
  expect(Object.fromEntries(await values(paper.out, sql))).toMatchObject({
    lpaw: true,
    lpaw_paper: true,
    lpaw_paper_hindsight: true,
    gru: true,
    lstm: true,
    rnn: true,
    ann: true,
    ar: null,
    esn: null,
    linear: null,
    naive: null,
  });
  const papers =
    "SELECT model, epochs, is_hindsight FROM machine_leaderboard WHERE horizon_s = 3600 AND model LIKE '%paper%' ORDER BY 1";
  expect(await values(paper.out, papers)).toEqual([
    ["lpaw_paper", 5, false],
    ["lpaw_paper_hindsight", 5, true],
  ]);
  const cycle = "SELECT model, mse FROM machine_scores WHERE machine_id = 'cycle' AND horizon_s = 3600";
  const errors = Object.fromEntries(await values(paper.out, cycle));
  for (const model of ["ar", "linear", "esn"]) expect(errors[model]).toBeLessThan(errors.naive);
  expect((await values(paper.out, "SELECT DISTINCT k FROM tsa_reconstruction ORDER BY k")).flat()).toEqual([
    1, 3,
  ]);
});

test("too little history says how much is needed", async () => {
  const set = { ...SET, "machines.horizons_s": "[720000]", "machines.forecast": false };
  const error = await runPipeline("machines", writeUsage(), { out: tempFolder(), set }).catch(
    (thrown) => thrown,
  );
  expect([error.exitCode, error.message]).toEqual([3, expect.stringContaining("this needs 804")]);
});

test("L-PAW fails alone and with a warning, unless it is required", async () => {
  // Most of the training span is a gap, which leaves L-PAW no target to learn.
  const hours = [0, ...Array.from({ length: 60 }, (_, index) => 200 + index)];
  const source = writeText(
    `machine_id,ts,cpu\n${hours.map((hour) => `a,${START_MS / 1000 + hour * 3600},0.5\n`).join("")}`,
  );
  const run = (set) =>
    runPipeline("machines", source, {
      select: "+machine_forecasts",
      set: { ...SET, "machines.horizons_s": "[3600]", "tsa.input": "window", ...set },
    });
  const { out, record } = await run({});
  expect(record.stages.flatMap(({ warnings }) => warnings)).toContainEqual(
    expect.stringMatching(/^lpaw failed on cpu .* too short/),
  );
  expect(await values(out, "SELECT DISTINCT model, yhat FROM machine_forecasts ORDER BY 1")).toEqual([
    ["auto", 0.5],
    ["naive", 0.5],
  ]);
  await expect(run({ "lpaw.required": true })).rejects.toMatchObject({
    exitCode: 3,
    message: expect.stringContaining("too short"),
  });
});
