// Synthetic series of many kinds, through the whole pipeline.

import { beforeAll, expect, test } from "vitest";
import { normal, seededRandom } from "../../src/random.js";
import { START_MS, writeSeries } from "../support/series-table.js";
import { rows, runPipeline, values } from "../support/tracecast.js";

const square = (length) => (at) => 10 + 30 * (at % length < length / 4);
const wave = (length) => (at) => 50 + 20 * Math.sin((2 * Math.PI * at) / length);
/** Each with its step in seconds. */
const KINDS = {
  "hourly cron job": [300, square(12)],
  "seven-hour cron job": [3600, square(7)],
  "cycle whose height drifts": [10, (at) => wave(36)(at) * (1 + at / 300)],
  "few cycles": [60, wave(70)],
  "days on a trend": [3600, (at) => wave(24)(at) + 0.3 * at],
  trend: [86_400, (at) => 20 + at],
  "level shifts": [3600, (at) => 20 + 25 * (Math.floor(at / 67) % 2)],
  "shift in the backtest": [3600, (at) => wave(24)(at) + 60 * (at > 300)],
  "random walk": [60, (_, random, last = 100) => last + 3 * normal(random)],
  intermittent: [3600, (_, random) => (random() < 0.1 ? 30 : 0)],
  "days with gaps": [3600, wave(24)],
};

let out;
beforeAll(async () => {
  const table = Object.entries(KINDS).flatMap(([id, [step, valueAt]]) => {
    const random = seededRandom(id);
    let last;
    return Array.from({ length: 336 }, (_, at) => {
      last = valueAt(at, random, last);
      const isGap = id.includes("gaps") && (random() < 0.15 || (at > 150 && at < 190));
      return [
        id,
        new Date(START_MS + 1000 * step * at).toISOString(),
        isGap ? "" : last && last + normal(random),
      ];
    });
  });
  const set = { "forecast.horizon": 12, "backtest.buckets": 72 };
  out = (await runPipeline("series", writeSeries(table), { set, select: ["+leaderboard", "+cycles"] })).out;
});

test("auto is never more than 10% behind the better naive forecast", async () => {
  const standings = await rows(
    out,
    "SELECT unique_id, greatest(vs_naive, vs_seasonal_naive) AS ratio FROM leaderboard WHERE model = 'auto'",
  );
  expect(standings).toHaveLength(Object.keys(KINDS).length);
  expect(standings.filter(({ ratio }) => !(ratio <= 1.1))).toEqual([]);
});

test("cycles are published, and forecast to about the noise", async () => {
  expect(
    await values(
      out,
      "SELECT unique_id, buckets, length_s FROM cycles WHERE unique_id SIMILAR TO '.*(cron|walk|intermittent|gaps).*'",
    ),
  ).toEqual([
    ["days with gaps", 24, 86_400],
    ["hourly cron job", 12, 3600],
    ["seven-hour cron job", 7, 25_200],
  ]);
  const [[worst]] = await values(
    out,
    "SELECT max(mae) FROM leaderboard WHERE model = 'auto' AND unique_id LIKE '%cron%'",
  );
  expect(worst).toBeLessThan(1.1);
});
