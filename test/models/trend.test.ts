import { expect, test } from "vitest";
import { forecastTrend } from "../../src/models/trend/trend.js";
import { normal, seededRandom } from "../../src/random.js";

const DAYS = 182;
const weekMean = (values, day) => values.slice(day - 6, day + 1).reduce((sum, value) => sum + value) / 7;

/** Synthetic days, each kind with weekends that are lower. */
const GROWTH = {
  steady: { days: 120, at: (day) => 40 + 0.2 * day, noise: 3, wander: 0 },
  "steady, on a short history": { days: 42, at: (day) => 40 + 0.4 * day, noise: 2, wander: 0 },
  compounding: { days: 120, at: (day) => 40 * 1.005 ** day, noise: 2, wander: 0 },
  wandering: { days: 150, at: (day) => 40 + 0.3 * day, noise: 2, wander: 0.7 },
};

test("the early and late dates hold the crossing of synthetic growth about 8 times in 10", () => {
  const shares = Object.entries(GROWTH).map(([name, { days, at, noise, wander }]) => {
    let held = 0;
    for (let seed = 0; seed < 40; seed++) {
      const random = seededRandom("crossing", name, seed);
      let level = 0;
      const values = Array.from({ length: days + DAYS }, (_, day) => {
        level += wander * normal(random);
        return at(day) + level + noise * normal(random) + (day % 7 < 2 ? -5 : 2);
      });
      const full = weekMean(values, days - 1) + at(days + 25 + seed) - at(days);
      const { mean, week } = forecastTrend(Float64Array.from(values.slice(0, days)), DAYS);
      const expected = [...values.slice(0, days), ...mean];
      const first = (meanAt) => [...mean.keys()].find((ahead) => meanAt(ahead) >= full) ?? Infinity;
      const [late, early] = week.map((offsets) =>
        first((ahead) => weekMean(expected, days + ahead) + offsets[ahead]),
      );
      const crossing = first((ahead) => weekMean(values, days + ahead));
      held += early <= crossing && crossing <= late;
    }
    return held / 40;
  });
  expect(Math.min(...shares)).toBeGreaterThanOrEqual(0.7);
  expect(shares.reduce((sum, share) => sum + share) / shares.length).toSatisfy(
    (share) => share >= 0.78 && share <= 0.92,
  );
});

test("noise gives no trend, and its band still widens", () => {
  const random = seededRandom("flat");
  const { mean, day } = forecastTrend(
    Float64Array.from({ length: 28 }, () => 50 + 5 * normal(random)),
    DAYS,
  );
  expect(Math.abs(mean.at(-1) - 50)).toBeLessThan(6);
  expect(day[1].at(-1)).toBeGreaterThan(1.1 * day[1][0]);
});

test("a constant stays exactly that, across gaps", () => {
  const { mean, day } = forecastTrend(
    Float64Array.from({ length: 30 }, (_, index) => (index % 9 ? 0.1 : Number.NaN)),
    20,
  );
  expect(new Set(mean)).toEqual(new Set([0.1]));
  expect(Math.max(...day.flatMap((offsets) => [...offsets]).map(Math.abs))).toBe(0);
});
