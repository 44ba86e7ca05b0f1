import { expect, test } from "vitest";
import { naive, seasonalNaive } from "../../src/models/naive.js";
import { contextOf, historyOf } from "./processes.js";

const GAP = Number.NaN;

function forecast(model: typeof naive, seasons: number[], values: number[]): number[] {
  const predictor = model(contextOf(5, seasons)).fit(historyOf([0, 0, 0]));
  return [...predictor.predict(historyOf(values))];
}

test("naive repeats the last known value", () => {
  expect(forecast(naive, [3], [1, 2, GAP, GAP])).toEqual([2, 2, 2, 2, 2]);
});

test("seasonal naive repeats the latest of the shortest seasons", () => {
  expect(forecast(seasonalNaive, [3, 6], [1, 2, 3, 4, 5, 6, 7])).toEqual([5, 6, 7, 5, 6]);
});

test("seasonal naive looks whole seasons further back past a gap", () => {
  expect(forecast(seasonalNaive, [3], [1, 2, 3, 4, GAP, 6, 7, GAP, GAP])).toEqual([7, 2, 6, 7, 2]);
});

test("a phase that was never seen takes the last known value", () => {
  expect(forecast(seasonalNaive, [3], [1, 2])).toEqual([2, 1, 2, 2, 1]);
  expect(forecast(seasonalNaive, [3], [1, GAP, 3, 4, GAP, 6])).toEqual([4, 6, 6, 4, 6]);
});

test("without a season, seasonal naive is naive", () => {
  expect(forecast(seasonalNaive, [], [1, 2, 3, GAP])).toEqual([3, 3, 3, 3, 3]);
});

test("seasonal naive needs one season", () => {
  expect(() => seasonalNaive(contextOf(1, [3])).fit(historyOf([1, 2]))).toThrow("has 2 values and needs 3");
});
