import { expect, test } from "vitest";
import { type ArimaState, seasonalArima } from "../../src/models/arima/arima.js";
import { estimate } from "../../src/models/arima/estimate.js";
import { contextOf, historyOf, simulate } from "./processes.js";

// The figures are those of statsforecast 2.0.3's AutoARIMA(season_length), fitted on the first 500 values: its
// orders and coefficients, then steps 1, 2, 6 and 12 of `predict`, and of `forward` on all 600. The shocks'
// standard deviation is 1. Its orders are not always the process's own, and ours have to make the same choice.
const KNOWN = [
  {
    name: "ARIMA(1,1,0) with drift",
    seasons: [],
    values: simulate(600, 2, (y, e) => 0.5 + y(1) + 0.6 * (y(1) - y(2)) + e(0)),
    differencing: { differences: 1, seasonalDifferences: 0 },
    coefficients: { ar: [0.614], ma: [], seasonalAr: [], seasonalMa: [] },
    predicted: [819.32, 819.699, 823.467, 830.681],
    forwarded: [956.448, 958.111, 963.628, 971.115],
  },
  {
    name: "ARIMA(0,1,1)(0,1,1)[12]",
    seasons: [12],
    values: simulate(600, 3, (y, e) => y(1) + y(12) - y(13) + e(0) - 0.4 * e(1) - 0.6 * e(12) + 0.24 * e(13)),
    differencing: { differences: 0, seasonalDifferences: 1 },
    coefficients: { ar: [0.985], ma: [-0.411], seasonalAr: [], seasonalMa: [-0.588] },
    predicted: [-216.335, -211.272, -215.902, -221.7],
    forwarded: [-250.372, -250.892, -252.33, -254.142],
  },
  {
    name: "ARIMA(1,0,0)(1,0,0)[7]",
    seasons: [7],
    values: simulate(600, 4, (y, e) => 0.5 * y(1) + 0.4 * y(7) - 0.2 * y(8) + e(0)),
    differencing: { differences: 1, seasonalDifferences: 0 },
    coefficients: { ar: [0.628, -0.092], ma: [-0.995], seasonalAr: [0.446], seasonalMa: [] },
    predicted: [-0.91, -0.755, 0.653, 0.059],
    forwarded: [1.479, 0.38, 0.257, -0.162],
  },
];

function largestDifference(found: number[], expected: number[]): number {
  expect(found).toHaveLength(expected.length);
  return Math.max(0, ...found.map((value, index) => Math.abs(value - expected[index])));
}

test.each(KNOWN)("agrees with statsforecast on $name", ({ seasons, values, ...peer }) => {
  const predictor = seasonalArima(contextOf(12, seasons)).fit(historyOf(values.slice(0, 500)));
  const state = predictor.learned.state as ArimaState;
  expect(state).toMatchObject(peer.differencing);
  for (const kind of ["ar", "ma", "seasonalAr", "seasonalMa"] as const) {
    expect(largestDifference(state[kind], peer.coefficients[kind]), kind).toBeLessThan(0.01);
  }
  const forecastAt = (length: number): number[] => {
    const forecast = predictor.predict(historyOf(values.slice(0, length)));
    return [1, 2, 6, 12].map((step) => forecast[step - 1]);
  };
  expect(largestDifference(forecastAt(500), peer.predicted)).toBeLessThan(0.15);
  expect(largestDifference(forecastAt(600), peer.forwarded)).toBeLessThan(0.15);
});

test("the coefficients of a given order agree with statsforecast's maximum likelihood", () => {
  const series = Float64Array.from(simulate(500, 1, (y, e) => 3 + 0.7 * y(1) + e(0) + 0.4 * e(1)));
  const { process } = estimate(
    series,
    { season: 1, differences: 0, seasonalDifferences: 0 },
    { p: 1, q: 1, P: 0, Q: 0, constant: 1 },
  );
  // ARIMA(order=(1, 0, 1))
  expect(largestDifference([...process.ar, ...process.ma], [0.703, 0.42])).toBeLessThan(0.02);
  // The standard error of the mean is 0.2. A sum of squares weighs the first value more than the likelihood does.
  expect(Math.abs(process.constant - 9.898)).toBeLessThan(0.15);
});

test("a gap takes its forecast, so what follows stays in phase", () => {
  const { values, seasons } = KNOWN[1];
  const predictor = seasonalArima(contextOf(12, seasons)).fit(historyOf(values));
  const afterGap = predictor.predict(historyOf([...values, ...new Array<number>(5).fill(Number.NaN)]));
  expect(afterGap.slice(0, 7)).toEqual(predictor.predict(historyOf(values)).slice(5));
});

test("finds a weekly pattern in two weeks of days", () => {
  const week = [100, 104, 98, 102, 96, 40, 35];
  const history = historyOf(simulate(14, 1, (_, e) => e(0)).map((noise, day) => week[day % 7] + noise));
  const forecast = seasonalArima(contextOf(7, [7]))
    .fit(history)
    .predict(history);
  expect(largestDifference([...forecast], week)).toBeLessThan(4);
});

test("continues a ramp exactly", () => {
  const history = historyOf(Array.from({ length: 100 }, (_, time) => 3 * time));
  expect(
    seasonalArima(contextOf(50, [24]))
      .fit(history)
      .predict(history)[49],
  ).toBeCloseTo(3 * 149, 4);
});

test("a fit reads only the last ten seasons of a long series", () => {
  const values = simulate(8000, 1, (y, e) => 0.5 * y(1) + e(0));
  const model = seasonalArima(contextOf(1, [288, 2016]));
  expect(model.fit(historyOf(values)).learned).toEqual(model.fit(historyOf(values.slice(-2880))).learned);
});
