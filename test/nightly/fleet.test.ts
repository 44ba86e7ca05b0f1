import { writeFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { forecastMachines } from "#dist/api.js";
import { usageText } from "../support/fleet.js";
import { hourOf, QUICK_MACHINES } from "../support/nights.js";
import { hourText, writeText } from "../support/series-table.js";
import { copyOf, rows, runPipeline, stageOf, tempFolder, values } from "../support/tracecast.js";

const cycle = (phase) => (hour, noise) => 0.4 + 0.2 * Math.sin((hour * Math.PI) / 12 + phase) + 0.02 * noise;
const FLEET = { a: cycle(0), b: cycle(1), c: cycle(2), d: cycle(3) };
const SET = {
  ...QUICK_MACHINES,
  "machines.batch": 2,
  "machines.backtest_days": 1,
  "machines.retrain_days": 3,
};
const TRAINED = 120;
const source = writeText("");

async function night(out, hours, { machines = FLEET, from = 0, set = {}, lender = undefined } = {}) {
  writeFileSync(source, usageText(machines, hours, undefined, from));
  const select = ["+kept_machine_forecasts", "+machine_scores"];
  const { record } = await runPipeline("machines", source, {
    out,
    select,
    set: { ...SET, ...set },
    from: lender,
  });
  const { reasons, notices, units_run } = stageOf(record, "machine_models");
  const [[through]] = await values(out, `SELECT DISTINCT ${hourOf("trained_through")} FROM machine_models`);
  return { reasons, notices, units_run, through };
}
const forecasts = (out) => rows(out, "FROM machine_forecasts ORDER BY ALL");

const first = tempFolder();
beforeAll(() => night(first, TRAINED));

test("every machine is in a batch that has models", async () => {
  expect(await values(first, "SELECT batch, machines FROM machine_models WHERE model = 'auto'")).toEqual([
    [0, 2],
    [1, 2],
  ]);
  for (const table of ["machine_forecasts", "machine_scores"])
    expect(
      await values(first, `SELECT count(DISTINCT machine_id) FROM ${table} WHERE model = 'lpaw'`),
    ).toEqual([[4]]);
});

test("a night updates, in a rolling window that machines join and leave, until enough days have come", async () => {
  const out = copyOf(first);
  const { a, ...others } = FLEET;
  const machines = { ...others, aa: (hour) => (hour >= 130 ? 0.7 : undefined) };
  expect(await night(out, TRAINED + 24, { machines, from: 30 })).toMatchObject({
    reasons: [],
    notices: [expect.stringMatching(/^Updated, not retrained.* since: 1,/)],
    through: TRAINED - 1,
  });
  const sql = `SELECT machine_id, ${hourOf("ds")}, yhat FROM machine_forecasts WHERE model = 'auto' AND horizon_s = 3600 ORDER BY 1`;
  expect(await values(out, sql)).toEqual(
    ["aa", "b", "c", "d"].map((id) => [id, TRAINED + 24, expect.closeTo(machines[id](TRAINED + 24, 0), 1)]),
  );
  expect(
    await values(out, "SELECT DISTINCT model FROM machine_forecasts WHERE machine_id = 'aa' ORDER BY 1"),
  ).toEqual([["auto"], ["naive"]]);
  expect(await night(out, TRAINED + 72, { machines, from: 30 })).toMatchObject({
    reasons: [expect.stringContaining("3 days of input since the last training")],
    notices: [],
    through: TRAINED + 71,
  });
});

const changed = (edit) =>
  Object.fromEntries(
    Object.entries(FLEET).map(([id, at]) => [id, (hour, noise) => edit(at(hour, noise), hour)]),
  );

test.each([
  ["ends before the last training", TRAINED - 2, FLEET],
  ["changed without growing", TRAINED, changed((value, hour) => (hour === TRAINED - 1 ? 0 : value))],
  ["has changed since", TRAINED + 1, changed((value, hour) => (hour === 50 ? 0 : value))],
  ["recent error of cpu", TRAINED + 24, changed((value, hour) => (hour >= TRAINED ? value + 0.4 : value))],
])("it retrains when the input %s", async (reason, hours, machines) => {
  expect(await night(copyOf(first), hours, { machines })).toMatchObject({
    reasons: [expect.stringContaining(reason)],
    through: hours - 1,
  });
});

test("usage that is cut into batches gives the same days and totals", async () => {
  const days = async (set) => {
    const { out, record } = await runPipeline("machines", writeText(usageText(FLEET, 200)), {
      select: "+fleet_hourly",
      set: { ...SET, time_zone: "America/New_York", ...set },
    });
    return [
      stageOf(record, "usage_days").units,
      [await rows(out, "FROM machine_days"), await rows(out, "FROM fleet_hourly")],
    ];
  };
  const [[one, whole], [many, cut]] = [await days({}), await days({ "limits.batch_rows": 100 })];
  expect(many).toBeGreaterThan(one + 3);
  expect(cut).toEqual(whole);
});

test("with machines.retrain_days at 0, a night equals a clean run", async () => {
  const [out, clean] = [copyOf(first), tempFolder()];
  await night(out, TRAINED + 5, { set: { "machines.retrain_days": 0 } });
  await night(clean, TRAINED + 5);
  expect(await forecasts(out)).toEqual(await forecasts(clean));
});

test("a trial, tracecast forecast and the API all apply the saved models as a night does", async () => {
  const [out, trial, applied] = [copyOf(first), tempFolder(), tempFolder()];
  await night(out, TRAINED + 5);
  const expected = await forecasts(out);
  expect(await night(trial, TRAINED + 5, { lender: out })).toMatchObject({
    units_run: 0,
    through: TRAINED - 1,
  });
  expect(await forecasts(trial)).toEqual(expected);
  await runPipeline("machines", source, { out: applied, set: SET, models: first });
  expect(await forecasts(applied)).toEqual(expected);

  const set = {
    "machines.bucket_s": 3600,
    "machines.horizons_s": [3600, 10_800],
    "machines.backtest_days": 1,
  };
  const given = Array.from({ length: 30 }, (_, hour) => ({
    machine_id: "other",
    ts: hourText(hour),
    cpu: 0.5,
  }));
  const tables = await forecastMachines(given, { set, models: first });
  expect(new Set(tables.machine_forecasts.getChild("yhat"))).toEqual(new Set([0.5]));
  expect(tables.machine_peaks.numRows).toBe(7);
  const inPercent = given.map((row) => ({ ...row, cpu: 50 }));
  await expect(forecastMachines(inPercent, { set, models: first })).rejects.toThrow("Check its unit");
  await expect(forecastMachines(given, { models: first })).rejects.toThrow(
    "trained with machines.bucket_s=3600",
  );
});
