import { expect, test } from "vitest";
import { weigher } from "../../src/forecast/weights.js";
import { membersOf } from "../../src/models/catalogue.js";

/** 100 cutoffs of a series that is always 0, so that each forecast is its own error. */
function weightsFor(errors, steps = 24, count = 100) {
  const cutoffs = Array.from({ length: count }, (_, cutoff) => cutoff);
  const yhat = Object.values(errors).map((error) =>
    Float64Array.from({ length: 24 * count }, (_, row) =>
      row % 24 < steps ? error(1 + (row % 24), row) : Number.NaN,
    ),
  );
  const members = Object.keys(errors);
  const actuals = new Map(cutoffs.map((cutoff) => [cutoff + 1, 0]));
  return weigher({ members, panels: members.map(() => 1), horizon: 24, cutoffs, yhat, actuals })(count);
}

test("a member that has just gone far wrong loses its weight at every step, however well it did before", () => {
  const wrongFrom = (cutoff) =>
    weightsFor({ linear: (_, row) => (row >= 24 * cutoff ? 40 : 1), analog: () => 1.5 }, 24, 300);
  expect(wrongFrom(300)[23][0]).toBeGreaterThan(0.9);
  expect(wrongFrom(298)[23][0]).toBeLessThan(0.01);
});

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
