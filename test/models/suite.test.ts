// What every model has to do.

import { describe, expect, test } from "vitest";
import { MODELS } from "../../src/models/catalogue.js";
import { plainHistory } from "../../src/models/history.js";
import { loadModel } from "../../src/models/load-model.js";
import { loadEngine } from "../../src/models/network/load-engine.js";
import { loadPredictor, savePredictor } from "../../src/models/predictor-files.js";
import { noisyCycle } from "../support/series-table.js";
import { tempFolder } from "../support/tracecast.js";

const HORIZON = 6;
const NETWORK = {
  window: 24,
  outputs: HORIZON,
  units: 8,
  epochs: 30,
  learning_rate: 0.01,
  batch_size: 16,
  calendar: true,
};
const engine = await loadEngine("fused");
const hourOfWeek = Float64Array.from({ length: 500 }, (_, hour) => hour % 168);
const historyOf = (values) => plainHistory(Float64Array.from(values), hourOfWeek);
const series = (length, valueAt) => Array.from({ length }, (_, hour) => valueAt(hour));

describe.each(Object.keys(MODELS))("%s", async (name) => {
  const make = await loadModel(name);
  const create = (seed = 1) =>
    make({ horizon: HORIZON, seasons: [24, 168], cycles: [24], seed, engine }, { network: NETWORK });
  const forecastOf = (values, seed) => [...create(seed).fit(historyOf(values)).predict(historyOf(values))];

  test("learns a learnable signal", () => {
    // The last value cannot follow a cycle. What it can follow is a level that has moved.
    const values = name === "naive" ? series(288, (hour) => (hour < 200 ? 50 : 150)) : noisyCycle(288);
    const history = historyOf(values);
    const predictor = create().fit(history.rewind(240));
    let [error, errorOfMean] = [0, 0];
    for (let length = 240; length <= 288 - HORIZON; length++) {
      for (const [index, yhat] of predictor.predict(history.rewind(length)).entries()) {
        error += Math.abs(yhat - values[length + index]);
        errorOfMean += Math.abs(100 - values[length + index]);
      }
    }
    expect(error).toBeLessThan(0.3 * errorOfMean);
  });

  test("its seed decides its forecast", () => {
    const [first, again, other] = [1, 1, 2].map((seed) => forecastOf(noisyCycle(72), seed));
    expect(again).toEqual(first);
    expect(other.join() !== first.join()).toBe(Boolean(MODELS[name].isSeeded));
  });

  test("once saved and loaded, it predicts the same from newer data", async () => {
    const history = historyOf(noisyCycle(100));
    const predictor = create().fit(history.rewind(72));
    const folder = tempFolder();
    await savePredictor(folder, {}, predictor.learned);
    expect(
      create()
        .restore((await loadPredictor(folder)).learned)
        .predict(history),
    ).toEqual(predictor.predict(history));
  });

  test("a series that is always 7 stays 7", () => {
    expect(forecastOf(series(72, () => 7))).toEqual(Array(HORIZON).fill(7));
  });

  test.each([
    ["one spike", series(72, (hour) => (hour === 30 ? 1000 : 0)), 0, 1000],
    ["an exact ramp", series(72, (hour) => hour), 40, 100],
    [
      "gaps, also at the end",
      noisyCycle(96).map((y, hour) => (hour % 10 === 5 || hour > 92 ? Number.NaN : y)),
      50,
      170,
    ],
    ["negative values", noisyCycle(72).map((y) => -y), -170, -50],
    ["huge values", noisyCycle(72).map((y) => y * 1e12), 50e12, 170e12],
  ])("%s gives a finite, sensible forecast", (_, values, least, most) => {
    const forecast = forecastOf(values);
    expect(forecast).toHaveLength(HORIZON);
    expect(Math.min(...forecast)).toBeGreaterThanOrEqual(least);
    expect(Math.max(...forecast)).toBeLessThanOrEqual(most);
  });
});
