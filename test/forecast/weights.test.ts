import { expect, test } from "vitest";
import { learnWeights } from "../../src/forecast/weights.js";
import { membersOf } from "../../src/models/catalogue.js";

/** 100 cutoffs of a series that is always 0, so that each forecast is its own error. */
function weightsFor(errors: Record<string, (step: number, row: number) => number>, steps = 24) {
  const step = Int32Array.from({ length: 100 * steps }, (_, row) => 1 + (row % steps));
  const yhat = Object.values(errors).map((error) => Float64Array.from(step, error));
  return learnWeights({
    members: Object.keys(errors),
    horizon: 24,
    step,
    y: new Float64Array(step.length),
    yhat,
  });
}

test("without rows, every step gets the same positive weights, which add up to 1", () => {
  const weights = weightsFor(Object.fromEntries(membersOf("series").map((name) => [name, () => 1])), 0);
  expect(weights).toEqual(new Array(24).fill(weights[0]));
  expect(Math.min(...weights[0])).toBeGreaterThan(0);
  expect(weights[0].reduce((sum, weight) => sum + weight)).toBeCloseTo(1, 12);
});

test("each step favours the member that did better near it", () => {
  const weights = weightsFor({ linear: (step) => (step < 5 ? 1 : 4), analog: () => 2 });
  expect(weights[0][0]).toBeGreaterThan(0.8);
  expect(weights[23][1]).toBeGreaterThan(0.8);
});

test("steps without rows follow the nearest that have some", () => {
  expect(weightsFor({ linear: () => 2, analog: () => 1 }, 3)[23][1]).toBeGreaterThan(0.8);
});

test("a faultless member takes all the weight, whatever its prior", () => {
  expect(weightsFor({ linear: () => 1, robust_gru: () => 0 })[5][1]).toBeCloseTo(1, 9);
});

test.each([
  ["has no forecasts", () => Number.NaN],
  ["has only some", (_: number, row: number) => (row < 1200 ? Number.NaN : 1)],
])("a member that %s gains nothing by it", (_, analog) => {
  expect(weightsFor({ linear: () => 1, analog })[0]).toEqual([0.5, 0.5]);
});

test("members that are all faultless keep their priors", () => {
  expect(weightsFor({ linear: () => 0, analog: () => 0 })[0]).toEqual([0.5, 0.5]);
});
