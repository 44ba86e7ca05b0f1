// Small sources that change from night to night, and quick settings to forecast them with.

import { hourText } from "./series-table.js";
import { values } from "./tracecast.js";
import { iso, linesOf } from "./workload.js";

export const HOUR = 3600;
export const range = (from, to) => Array.from({ length: to - from }, (_, index) => from + index);

/** The job that is submitted five minutes into an hour, and runs for ten. */
export const hourlyJob = (hour, more = {}) => ({
  id: 1000 + hour,
  user: "ana",
  submit: hour * HOUR + 300,
  end: hour * HOUR + 900,
  cpu: 2 + (hour % 3),
  ...more,
});
export const hourlyJobs = (from, to, more = {}) => range(from, to).map((hour) => hourlyJob(hour, more));

export const sacctText = (jobs) =>
  linesOf(
    [
      ["JobID", "User", "Submit", "Start", "End", "State", "ReqCPUS"],
      ...jobs.map(({ id, user, submit, end, cpu }) => [
        id,
        user,
        iso(submit),
        iso(submit),
        end === null ? "Unknown" : iso(end),
        end === null ? "RUNNING" : "COMPLETED",
        cpu,
      ]),
    ],
    "|",
  );

/** A table of tasks without ids, so that nothing but the store can tell a row that it has seen. */
export const tasksText = (jobs) =>
  linesOf(
    [
      ["submit", "start", "end", "cpu"],
      ...jobs.map(({ submit, end, cpu }) => [iso(submit), iso(submit), end === null ? "" : iso(end), cpu]),
    ],
    ",",
  );

/** Hours `from` to `to` of a ramp, on which the naive forecast is short by its number of steps. */
export const ramp = (header, from, to, scale = 1) =>
  `${header}\n${range(from, to)
    .map((hour) => `a,${hourText(hour)},${scale * hour}\n`)
    .join("")}`;
export const [SERIES, MACHINES] = ["unique_id,ds,y", "machine_id,ts,cpu"];
export const hourOf = (column) => `date_diff('hour', '${hourText(0)}', ${column})`;

export const QUICK_SERIES = {
  "forecast.horizon": 3,
  "forecast.resources": "[cpu]",
  "backtest.buckets": 3,
  "network.epochs": 2,
  "network.window": 4,
  "network.outputs": 3,
};
export const QUICK_MACHINES = {
  "machines.bucket_s": 3600,
  "machines.horizons_s": "[3600, 10800]",
  "machines.backtest_days": 1,
  "load.forecast": false,
  "lpaw.steps": 2,
  "lpaw.units": 2,
  "lpaw.epochs": 1,
  "tsa.epochs": 1,
  "tsa.k": 1,
};

/** Submits and cores, over all of `requests_hourly`. */
export const requested = async (out) =>
  (await values(out, "SELECT sum(submits), sum(cpu) FROM requests_hourly"))[0];
export const totalsOf = (jobs) => [jobs.length, jobs.reduce((sum, { cpu }) => sum + cpu, 0)];
