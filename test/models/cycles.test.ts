import { expect, test } from "vitest";
import { decomposition } from "../../src/models/cycles/decomposition.js";
import { findCycles } from "../../src/models/cycles/find-cycles.js";
import { plainHistory } from "../../src/models/history.js";
import { seededRandom } from "../../src/random.js";

const lengthsIn = (count, valueAt, calendar = []) => {
  const random = seededRandom(count);
  const noise = () => random() + random() + random() - 1.5;
  return findCycles(
    Float64Array.from({ length: count }, (_, at) => valueAt(at, noise)),
    calendar,
  ).map(({ length }) => length);
};
const wave = (at, length) => Math.sin((2 * Math.PI * at) / length);

test.each([
  ["a job every seven hours", 4000, (at, noise) => 20 * (at % 84 < 30) + noise(), [288, 2016], [84]],
  [
    "a cycle whose height drifts",
    6000,
    (at, noise) => (5 + at / 300) * (2 + wave(at, 360)) + noise(),
    [8640],
    [360],
  ],
  ["a spike in a quiet series", 900, (at) => (at % 37 === 0 ? 9 : 0), [24, 168], [37]],
  [
    "days with weekends",
    840,
    (at, noise) => (at % 168 < 120 ? 10 : 3) * (2 + wave(at, 24)) + noise(),
    [24, 168],
    [24, 168],
  ],
  [
    "three cycles with a gap",
    150,
    (at, noise) => (at > 60 && at < 70 ? Number.NaN : 9 * (at % 50 < 20) + noise()),
    [],
    [50],
  ],
  ["noise", 2000, (_, noise) => noise(), [24, 168], []],
  ["a constant", 100, () => 3, [24], []],
])("%s", (_, count, valueAt, calendar, lengths) => {
  expect(lengthsIn(count, valueAt, calendar)).toEqual(lengths);
});

test("a wandering level seldom passes for a cycle", () => {
  const found = Array.from({ length: 40 }, (_, index) => {
    let level = 0;
    return lengthsIn(300 + 20 * index, (_, noise) => (level += noise()));
  });
  expect(found.filter((lengths) => lengths.length > 0).length).toBeLessThanOrEqual(2);
});

test("the decomposition follows a cycle whose height drifts", () => {
  const valueAt = (at) => (10 + at / 20) * (2 + wave(at, 60));
  const history = plainHistory(
    Float64Array.from({ length: 900 }, (_, at) => valueAt(at)),
    new Float64Array(930),
  );
  const predictor = decomposition({ horizon: 30, seasons: [60] }).fit(history);
  const misses = predictor.predict(history).map((value, step) => Math.abs(value / valueAt(900 + step) - 1));
  // The last cycle lies 5.5% lower.
  expect(Math.max(...misses)).toBeLessThan(0.04);
});
