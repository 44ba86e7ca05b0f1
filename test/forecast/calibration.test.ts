import { expect, test } from "vitest";
import { calibrateBands } from "../../src/forecast/calibration.js";
import { normal, seededRandom } from "../../src/random.js";

/** The 10% and 95% quantiles at each position, from one error a bucket. */
function quantilesOf(errors, positions, pool = null) {
  const order = [...errors.keys()].sort((a, b) => errors[a] - errors[b]);
  const columns = {
    from_step: new Int32Array(order.length).fill(1),
    due: Int32Array.from(order),
    error: Float64Array.from(order, (due) => errors[due]),
    scale: new Float64Array(order.length).fill(1),
  };
  return calibrateBands(
    { steps: 1, positions, positions_per_bucket: 1, aims_at_median: true, pool },
    columns,
    [0.1, 0.95],
  );
}

const noise = (length, sdAt) => {
  const random = seededRandom("errors");
  return Array.from({ length }, (_, due) => sdAt(due) * normal(random));
};

test("quantiles hold on steady errors, and soon again once those have grown", () => {
  const errors = noise(700, (due) => (due < 400 ? 1 : 6));
  const bands = quantilesOf(errors, [...errors.keys()]);
  const covered = (from, until) =>
    errors.slice(from, until).filter((error, index) => error <= bands[from + index - 1].quantiles[1]).length /
    (until - from);
  expect(covered(50, 400)).toBeCloseTo(0.95, 1.5);
  expect(covered(400, 700)).toBeGreaterThan(0.87);
});

test("a few errors of one sign give a band around the forecast", () => {
  expect(quantilesOf([-1, -2, -3], [2])[0].quantiles).toEqual([-3, 3]);
});

test("an error that is not yet due changes nothing", () => {
  const errors = noise(60, () => 1);
  expect(quantilesOf([...errors, 1e6, -1e6], [59])).toEqual(quantilesOf(errors, [59]));
});

test("other series' errors count only while a series has few", () => {
  const pool = [Array.from({ length: 100 }, (_, place) => place - 50)];
  const [none, few, many] = quantilesOf(
    noise(40, () => 0.01),
    [-1, 5, 39],
    pool,
  );
  expect([none.buckets, few.buckets, many.buckets]).toEqual([0, 6, 40]);
  expect(none.quantiles[1]).toBeGreaterThan(40);
  expect(few.quantiles[1]).toSatisfy((quantile) => quantile > 0.1 && quantile < 1);
  expect(many.quantiles[1]).toBeLessThan(0.1);
  expect(quantilesOf([1], [-1])).toEqual([]);
});
