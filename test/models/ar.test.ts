import { expect, test } from "vitest";
import { type AutoregressionState, autoregression } from "../../src/models/ar.js";
import { hasRootsWithin } from "../../src/models/stationarity.js";
import { contextOf, historyOf, simulate } from "./processes.js";

const secondOrder = simulate(2000, 1, (y, e) => 5 + 0.6 * y(1) - 0.3 * y(2) + e(0));

function coefficientsOf(values: number[]): number[] {
  const { learned } = autoregression(contextOf(1)).fit(historyOf(values));
  return (learned.state as AutoregressionState).coefficients;
}

test("recovers the order and coefficients of a known process", () => {
  expect(coefficientsOf(secondOrder)).toEqual([expect.closeTo(0.6, 1), expect.closeTo(-0.3, 1)]);
});

test("a long gap is not learned as a flat stretch", () => {
  const gapped = secondOrder.toSpliced(1000, 0, ...new Array<number>(2000).fill(Number.NaN));
  expect(coefficientsOf(gapped)).toEqual(
    coefficientsOf(secondOrder).map((value) => expect.closeTo(value, 2)),
  );
});

test("forecasts through a trailing gap", () => {
  const predictor = autoregression(contextOf(5)).fit(historyOf(secondOrder));
  const afterGap = predictor.predict(historyOf([...secondOrder, Number.NaN, Number.NaN]));
  expect(afterGap.slice(0, 3)).toEqual(predictor.predict(historyOf(secondOrder)).slice(2));
});

test("continues a ramp", () => {
  const history = historyOf(Array.from({ length: 100 }, (_, time) => 3 * time));
  expect(autoregression(contextOf(50)).fit(history).predict(history)[49]).toBeCloseTo(3 * 149, 3);
});

test("does not continue exponential growth", () => {
  const values = Array.from({ length: 100 }, (_, time) => 1.1 ** time);
  const history = historyOf(values);
  expect(hasRootsWithin(coefficientsOf(values), 1.000001)).toBe(true);
  expect(autoregression(contextOf(192)).fit(history).predict(history)[191]).toBeLessThan(5 * values[99]);
});

test("the root test finds the largest root", () => {
  // Roots 0.9 and -0.5, then 0.8 ± 0.6i.
  expect([0.89, 0.91].map((radius) => hasRootsWithin([0.4, 0.45], radius))).toEqual([false, true]);
  expect([0.99, 1.01].map((radius) => hasRootsWithin([1.6, -1], radius))).toEqual([false, true]);
});
