import { cpSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import {
  hourlyJobs,
  hourOf,
  MACHINES,
  QUICK_MACHINES,
  QUICK_SERIES,
  ramp,
  SERIES,
  sacctText,
} from "../support/nights.js";
import { hourText, writeText } from "../support/series-table.js";
import { copyOf, runPipeline, tableDigests, tempFolder, values } from "../support/tracecast.js";

const naive = (out, table, columns) =>
  values(out, `SELECT ${hourOf("input_end")}, ${columns} FROM ${table} WHERE model = 'naive'`);

describe("of series", () => {
  const source = writeText("");
  const night = (out, [from, to], set = {}, options = {}) => {
    writeFileSync(source, ramp(SERIES, from, to));
    const all = { ...QUICK_SERIES, "forecast.models": "[gru]", ...set };
    return runPipeline("series", source, { out, set: all, select: "+history_scores", ...options });
  };
  const MADE = "model, ds, yhat, q90";
  const madeAt = (out, hour) =>
    values(
      out,
      `SELECT ${MADE} FROM forecast_history WHERE model IN ('auto', 'naive') AND ${hourOf("input_end")} = ${hour} ORDER BY ALL`,
    );
  const made = (out) =>
    values(out, `SELECT ${MADE} FROM forecasts WHERE model IN ('auto', 'naive') ORDER BY ALL`);

  let first;
  let second;
  beforeAll(async () => {
    first = await night(tempFolder(), [0, 20]);
    second = await night(copyOf(first.out), [0, 22]);
  });

  test("each night's forecasts are kept as they were made, and scored once their actuals arrive", async () => {
    expect(first.record.engine).toBe("fused");
    expect(await naive(first.out, "history_scores", "n")).toEqual([]);
    expect(await naive(second.out, "forecast_history", "step, yhat, y")).toEqual([
      [19, 1, 19, 20],
      [19, 2, 19, 21],
      [19, 3, 19, null],
      [21, 1, 21, null],
      [21, 2, 21, null],
      [21, 3, 21, null],
    ]);
    expect(await naive(second.out, "history_scores", "n, mae, vs_naive")).toEqual([[19, 2, 1.5, 1]]);
    expect(await madeAt(second.out, 19)).toEqual(await made(first.out));
  });

  test("history.runs chooses how many are shown, and loses none", async () => {
    const { out } = await night(copyOf(second.out), [0, 22], { "history.runs": 1 });
    expect(await naive(out, "forecast_history", "step")).toEqual([1, 2, 3].map((step) => [21, step]));
    await night(out, [0, 22]);
    expect(tableDigests(out)).toEqual(tableDigests(second.out));
  });

  test("of the runs that share an end, the one with today's settings is shown, or else the latest", async () => {
    const TRIAL = { "forecast.horizon": 2 };
    const { out } = await night(copyOf(first.out), [0, 20], TRIAL);
    const trial = await made(out);
    expect(trial).not.toEqual(await made(first.out));
    expect(await madeAt(out, 19)).toEqual(trial);

    await night(out, [0, 22]);
    expect(tableDigests(out)).toEqual(tableDigests(second.out));
    await night(out, [0, 22], TRIAL);
    expect(await madeAt(out, 19)).toEqual(trial);
    await night(out, [0, 22], { "forecast.seed": 9 });
    expect(await madeAt(out, 19)).toEqual(trial);
  });

  test("a trial that is finished under the night's settings does not pass for the night's", async () => {
    const { out } = await night(
      copyOf(first.out),
      [0, 20],
      { "forecast.seed": 9, "forecast.horizon": 2 },
      { select: "models" },
    );
    await night(out, [0, 20], {}, { select: "model_forecasts+" });
    expect(await made(out)).not.toEqual(await made(first.out));
    await night(out, [0, 22]);
    expect(await madeAt(out, 19)).toEqual(await made(first.out));
  });

  test.each([".tracecast/work", ".tracecast"])("nothing goes with %s", async (cache) => {
    const out = copyOf(second.out);
    rmSync(join(out, cache), { recursive: true });
    await night(out, [0, 22]);
    expect(tableDigests(out)).toEqual(tableDigests(second.out));
  });

  test("a copy of the store alone is a whole backup", async () => {
    const out = tempFolder();
    cpSync(join(second.out, "store"), join(out, "store"), { recursive: true });
    await night(out, [0, 22]);
    expect(tableDigests(out)).toEqual(tableDigests(second.out));
  });

  test("another format starts its own, and the first is there on going back", async () => {
    const out = copyOf(second.out);
    const dump = writeText(sacctText(hourlyJobs(0, 24)), "sacct.txt");
    await runPipeline("slurm", dump, { out, set: QUICK_SERIES, select: "+history_scores", force: true });
    expect(await values(out, "SELECT count(DISTINCT input_end) FROM forecast_history")).toEqual([[1]]);
    await night(out, [0, 22], {}, { force: true });
    expect(tableDigests(out)).toEqual(tableDigests(second.out));
  });

  test("actuals outlast a rolling window, even those that arrived while their run was not shown", async () => {
    const { out } = await night(copyOf(second.out), [4, 24], { "history.runs": 1 });
    await night(out, [30, 50]);
    expect(await naive(out, "history_scores", "n, mae")).toEqual([
      [19, 3, 2],
      [21, 2, 1.5],
    ]);
  });

  test("a corrected actual replaces the stored one", async () => {
    const out = copyOf(second.out);
    writeFileSync(source, ramp(SERIES, 0, 22).replace(",20\n", ",25\n"));
    await runPipeline("series", source, {
      out,
      set: { ...QUICK_SERIES, "forecast.models": "[gru]" },
      select: "+history_scores",
    });
    await night(out, [30, 50]);
    expect((await naive(out, "forecast_history", "y")).slice(0, 2)).toEqual([
      [19, 25],
      [19, 21],
    ]);
  });
});

test("those of machines outlast a run without forecasts, and a rolling window", async () => {
  const [source, out] = [writeText(""), tempFolder()];
  const night = (from, to, set = {}) => {
    writeFileSync(source, ramp(MACHINES, from, to));
    return runPipeline("machines", source, { out, set: { ...QUICK_MACHINES, ...set } });
  };
  const shown = (table, columns) =>
    values(
      out,
      `SELECT ${hourOf("input_end")}, horizon_s, ${columns} FROM ${table} WHERE model = 'naive' AND horizon_s <= 10800`,
    );
  await night(0, 60);
  await night(0, 61, { "machines.forecast": false });
  await night(0, 62);
  expect(await shown("machine_forecast_history", "yhat, y")).toEqual([
    [59, 3600, 59, 60],
    [59, 10_800, 59, null],
    [61, 3600, 61, null],
    [61, 10_800, 61, null],
  ]);
  // This window begins in the second half of hour 60, which then reads 99.
  writeFileSync(source, ramp(MACHINES, 63, 120).replace("\n", `\na,${hourText(60.5)},99\n`));
  await runPipeline("machines", source, { out, set: QUICK_MACHINES });
  await night(200, 260);
  expect(await shown("machine_history_scores", "n, mse")).toEqual([
    [59, 3600, 1, 1],
    [61, 10_800, 1, 9],
  ]);
});
