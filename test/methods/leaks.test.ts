// Nothing after a cutoff may influence the forecast made at it.

import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { MODELS } from "../../src/models/catalogue.js";
import { seededRandom } from "../../src/random.js";
import {
  coverUntil,
  finishedJob,
  HOUR,
  KILL,
  taskEvent,
  usage,
  writeTrace,
} from "../support/google-trace.js";
import { propertyRuns } from "../support/property-runs.js";
import { hourlyRows, hourText, noisyCycle, writeSeries } from "../support/series-table.js";
import { runPipeline, values } from "../support/tracecast.js";

const SMALL = {
  "network.epochs": 2,
  "network.window": 8,
  "network.outputs": 4,
  "network.units": 2,
  "backtest.buckets": 30,
};
const select = "+backtests";
const PROPERTY = { seed: 7, numRuns: propertyRuns(1), endOnFailure: true };

/** All that was forecast at cutoffs up to `until`. Days are listed under their start, so they need a day's margin. */
const forecastsUntil = (out, until) =>
  values(
    out,
    `SELECT * EXCLUDE (y) FROM backtests
    WHERE cutoff + CASE WHEN unique_id LIKE '%daily%' THEN INTERVAL 23 HOUR ELSE INTERVAL 0 HOUR END <= '${until}'`,
  );

test("plain series", async () => {
  const models = Object.keys(MODELS).filter((name) => name !== "igru_sd");
  const set = { ...SMALL, "forecast.horizon": 4, "forecast.models": `[${models}]` };
  const cycle = noisyCycle(110);
  const noise = fc.array(fc.oneof(fc.double({ min: -1e4, max: 1e4, noNaN: true }), fc.constant("")), {
    minLength: 29,
    maxLength: 29,
  });
  // Each case is a series of one table, since a run costs more than a series.
  const cases = fc.sample(fc.tuple(fc.integer({ min: 79, max: 100 }), noise), PROPERTY);
  const changed = cases.flatMap(([cutoff, later], index) =>
    hourlyRows(
      `case ${index}`,
      cycle.map((y, hour) => (hour <= cutoff ? y : hour === 109 ? -5 : later[hour - cutoff - 1])),
    ),
  );
  const { out } = await runPipeline("series", writeSeries([...hourlyRows("a", cycle), ...changed]), {
    set,
    select,
  });
  const until = (id, hour) =>
    values(
      out,
      `SELECT * EXCLUDE (unique_id, y) FROM backtests WHERE unique_id = '${id}' AND cutoff <= '${hourText(hour)}'`,
    );

  for (const [index, [cutoff]] of cases.entries()) {
    const earlier = await until("a", cutoff);
    expect(new Set(earlier.map(([model]) => model))).toEqual(new Set(["auto", ...models]));
    expect(await until(`case ${index}`, cutoff)).toEqual(earlier);
    expect(await until(`case ${index}`, cutoff + 2)).not.toEqual(await until("a", cutoff + 2));
  }
});

test("what follows a cutoff in any series moves no series' cycles, pooled forecast or quantiles at it", async () => {
  const [HOURS, set] = [
    150,
    {
      "forecast.effort": "fast",
      "forecast.horizon": 4,
      "backtest.buckets": 30,
      "forecast.models": "[pooled_trees, cycle_naive]",
    },
  ];
  const tableWith = (cutoff, later) =>
    writeSeries(
      // The last two are young, so they borrow errors. One has the shared folds, and one its own.
      [0, 0, 0, 0, 0, 0, 100, 112].flatMap((start, index) =>
        hourlyRows(
          `s${index}`,
          noisyCycle(HOURS, index).map((y, hour) =>
            hour < start ? undefined : hour > cutoff ? later(y, hour) : y,
          ),
        ),
      ),
    );
  const before = await runPipeline("series", tableWith(HOURS, null), { set, select: [select, "+cycles"] });
  for (const cutoff of [119, 139]) {
    const after = await runPipeline(
      "series",
      tableWith(cutoff, (y, hour) => y + 900 * (hour % 3)),
      { set, select: [select, "+cycles"] },
    );
    const earlier = await forecastsUntil(before.out, hourText(cutoff));
    expect(new Set(earlier.map(([id]) => id)).size).toBe(cutoff === 119 ? 7 : 8);
    expect(await forecastsUntil(after.out, hourText(cutoff))).toEqual(earlier);
    // The change did reach all three, later on.
    for (const sql of [
      "FROM cycles",
      "SELECT state FROM pooled_fits",
      "SELECT e95 FROM cutoff_quantiles WHERE fold = 'backtest'",
    ])
      expect(await values(after.out, sql)).not.toEqual(await values(before.out, sql));
  }
});

describe("raw trace events", () => {
  const HOURS = 125;
  const set = {
    ...SMALL,
    "forecast.horizon": 30,
    "forecast.resources": "[cpu]",
    time_zone: "UTC",
    "load.forecast": false,
  };
  const endOf = (hour) => 600 + (hour + 1) * HOUR;
  const startText = (hour) => new Date(Date.parse("2011-05-01T23:00Z") + hour * 3_600_000).toISOString();

  /** Two jobs an hour, whose tasks run for up to nine hours. `random` decides all that follows `cut`. */
  function eventsOf(cut = Infinity, random = undefined) {
    const fixed = seededRandom("jobs");
    const jobs = Array.from({ length: 2 * HOURS }, (_, job) => {
      const start = 610 + (job * HOUR) / 2;
      const planned = Array.from({ length: 4 }, () => Math.ceil(9 * HOUR * fixed() ** 4));
      const cpu = fixed().toFixed(3);
      const durations = planned.map((duration) =>
        start + duration < cut ? duration : Math.max(cut - start, 0) + Math.ceil(5 * HOUR * random()),
      );
      const samples = durations.map((duration, task) =>
        usage(start, start + duration, job, task, (task * 7 + job) % 5),
      );
      return [
        ...finishedJob(job, start, durations, { cpu: start < cut ? cpu : random().toFixed(3) }),
        ...samples,
      ];
    });
    return jobs.flat();
  }
  const traceUntil = (events, end) =>
    writeTrace([...events.filter((row) => row.time < end), coverUntil(end)]);

  let before;
  beforeAll(async () => {
    before = (await runPipeline("google-2011", traceUntil(eventsOf(), endOf(HOURS - 1)), { set, select }))
      .out;
  });

  test("jobs that end differently after a cutoff move no forecast made at it", async () => {
    let relabelled = false;
    await fc.assert(
      fc.asyncProperty(fc.integer({ min: 94, max: 120 }), fc.nat(), async (cutoff, seed) => {
        const events = [
          ...eventsOf(endOf(cutoff), seededRandom(seed)),
          taskEvent(endOf(cutoff), 9999, 0, KILL),
        ];
        const after = (
          await runPipeline("google-2011", traceUntil(events, endOf(HOURS - 1)), { set, select })
        ).out;
        const labels = `SELECT round(sum(cpu), 6) FROM requests_hourly WHERE class = 'straggler' AND bucket_start <= '${startText(cutoff)}'`;
        relabelled ||= `${await values(after, labels)}` !== `${await values(before, labels)}`;
        const earlier = await forecastsUntil(before, startText(cutoff));
        expect(earlier.length).toBeGreaterThan(0);
        expect(await forecastsUntil(after, startText(cutoff))).toEqual(earlier);
      }),
      PROPERTY,
    );
    // The changes did reach back, through the final labels of earlier requests.
    expect(relabelled).toBe(true);
  });

  test("a trace cut at a cutoff gives the series, and the forecast, that the backtest had there", async () => {
    const cutoff = 94;
    const cut = (await runPipeline("google-2011", traceUntil(eventsOf(), endOf(cutoff)), { set, select }))
      .out;
    const asOf = `
      SELECT unique_id, ds, arg_max(y, as_of) FROM series
      WHERE grain = 'hourly' AND as_of <= '${startText(cutoff)}' GROUP BY ALL ORDER BY ALL`;
    expect(await values(cut, asOf)).toEqual(await values(before, asOf));

    // The backtest's models were trained at this cutoff, so the cut run's final models are the same.
    const made = (table) => `
      SELECT unique_id, model, ds, yhat FROM ${table}
      WHERE cutoff = '${startText(cutoff)}' AND model <> 'auto' ORDER BY ALL`;
    const forecasts = await values(cut, made("forecasts"));
    expect(forecasts.length).toBeGreaterThan(0);
    expect(forecasts).toEqual(await values(before, made("backtests")));
  });
});
