import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { seededRandom } from "../../src/random.js";
import { dumpOf, HOUR } from "../support/load.js";
import { range } from "../support/nights.js";
import { propertyRuns } from "../support/property-runs.js";
import { runPipeline, values } from "../support/tracecast.js";
import { iso, writeFiles } from "../support/workload.js";

const HOURS = 190;
const SET = {
  "network.epochs": 1,
  "network.window": 4,
  "network.outputs": 2,
  "forecast.horizon": 48,
  "backtest.buckets": 56,
  "load.group_by": "[owner]",
  "load.forecast_groups": 1,
};
const clock = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/** Two jobs an hour, of which most run to their limit and some are suspended. `random` decides all that follows `cut`. */
function dumpUntil(cut = Infinity, random = undefined) {
  const fixed = seededRandom("jobs");
  const after = (time, from) =>
    time <= cut ? time : Math.max(from, cut) + 1 + Math.floor(6 * HOUR * random());
  const jobs = range(0, 2 * HOURS).map((index) => {
    const Submit = (index * HOUR) / 2;
    const limit = HOUR * (1 + Math.floor(8 * fixed()));
    const [wait, length] = [
      Math.floor(5 * HOUR * fixed() ** 3),
      fixed() < 0.8 ? limit : Math.ceil(limit * fixed()),
    ];
    const [owner, cores] = [Math.floor(3 * fixed()), 2 ** Math.floor(7 * fixed())];
    const Start = index === 0 ? 0 : after(Submit + wait, Submit);
    const End = index === 0 ? 0 : after(Submit + wait + length, Start);
    return {
      JobID: index + 1,
      User: Submit <= cut ? `u${owner}` : `new${Math.floor(3 * random())}`,
      Submit,
      Start,
      End,
      Elapsed: clock(index % 5 === 0 ? Math.min(End - Start, 600) : End - Start),
      Timelimit: clock(limit),
      ReqCPUS: cores,
    };
  });
  return writeFiles({ dump: dumpOf(jobs) });
}

const run = async (source) =>
  (await runPipeline("slurm", source, { set: SET, select: ["+backtests", "+peak_levels"] })).out;

let before;
beforeAll(async () => {
  before = await run(dumpUntil());
});

test("how long the jobs that run or wait at a cutoff go on moves no forecast made at it", async () => {
  // Days are listed under their start, so they need a day's margin.
  const madeUntil = async (out, hour) => {
    const until = `'${iso(hour * HOUR)}Z'::TIMESTAMPTZ`;
    return [
      ...(await values(
        out,
        `SELECT * EXCLUDE (y) FROM backtests WHERE unique_id NOT LIKE '%straggler'
         AND cutoff <= ${until} - CASE WHEN unique_id LIKE '%daily%' THEN INTERVAL 23 HOUR ELSE INTERVAL 0 HOUR END
         AND step IN (1, 2, 30)`,
      )),
      ...(await values(out, `SELECT * EXCLUDE (peak) FROM peak_levels WHERE cutoff <= ${until}`)),
    ];
  };
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: 134, max: 180 }), fc.nat(), async (cutoff, seed) => {
      const after = await run(dumpUntil((cutoff + 1) * HOUR, seededRandom(seed)));
      const earlier = await madeUntil(before, cutoff);
      expect(earlier.map((row) => row.slice(0, 2).join())).toEqual(
        expect.arrayContaining([
          "cpu_held_hourly,trees",
          "cpu_queued_hourly/owner=(others),auto",
          "cpu_held_hourly,day",
        ]),
      );
      expect(await madeUntil(after, cutoff)).toEqual(earlier);
      expect(await madeUntil(after, cutoff + 2)).not.toEqual(await madeUntil(before, cutoff + 2));
    }),
    { seed: 14, numRuns: Math.ceil(propertyRuns(4) / 10), endOnFailure: true },
  );
});

test("a series of load ends as the table has it, suspensions included", async () => {
  const sql = `
    SELECT count(*) > 150, max(abs(y - held)) < 1e-9, max(versions) > 1
    FROM (SELECT ds, arg_max(y, as_of) AS y, count(*) AS versions FROM series WHERE unique_id = 'cpu_held_hourly' GROUP BY ds)
    JOIN load_hourly ON bucket_start = ds AND group_by = 'all' AND is_complete`;
  expect(await values(before, sql)).toEqual([[true, true, true]]);
});

test("the state at the cutoff takes a quarter off the next hour's error", async () => {
  const sql =
    "SELECT model, avg(abs(y - yhat)) FROM backtests WHERE unique_id = 'cpu_held_hourly' AND step = 1 GROUP BY model";
  const errors = Object.fromEntries(await values(before, sql));
  expect(errors.auto).toBeLessThan(0.75 * errors.naive);
});

test("means add up over groups, and over a day's hours", async () => {
  const groups = `
    SELECT count(*), max(abs(gap)) FROM (
      SELECT sum(CASE WHEN group_by = 'all' THEN mean ELSE -mean END) AS gap
      FROM (FROM forecasts UNION ALL BY NAME FROM backtests) JOIN series_index USING (unique_id)
      WHERE measure <> 'requested' AND mean IS NOT NULL GROUP BY measure, grain, model, cutoff, ds)`;
  const [[compared, gap]] = await values(before, groups);
  expect([compared > 1000, gap < 1e-9]).toEqual([true, true]);

  const day = (id) => `
    SELECT any_value(day.mean) / sum(hour.mean)
    FROM (FROM forecasts WHERE unique_id = '${id}_daily' AND model = 'auto' AND step = 1) AS day
    JOIN (FROM forecasts WHERE unique_id = '${id}_hourly' AND model = 'auto') AS hour ON date_trunc('day', hour.ds) = day.ds`;
  expect(await values(before, day("cpu"))).toEqual([[expect.closeTo(1, 9)]]);
  expect(await values(before, day("cpu_held"))).toEqual([[expect.closeTo(1 / 24, 9)]]);
});

test("where requests come in spikes, their means come near what arrived and their medians do not", async () => {
  const sql =
    "SELECT sum(mean) / sum(y), sum(yhat) / sum(y) FROM backtests WHERE unique_id = 'cpu_hourly' AND model = 'auto'";
  const [[mean, median]] = await values(before, sql);
  expect(Math.abs(mean - 1)).toBeLessThan(Math.min(0.2, 1 - median));
});

test("the parts of requests have naive forecasts to be scored against, which stay out of the total's", async () => {
  const sql =
    "SELECT unique_id, count(*) FROM forecasts WHERE model = 'naive' AND unique_id LIKE 'cpu_hourly%' GROUP BY 1 ORDER BY 1";
  expect(await values(before, sql)).toEqual(
    ["", "/non_straggler", "/straggler"].map((part) => [`cpu_hourly${part}`, 48]),
  );
});
