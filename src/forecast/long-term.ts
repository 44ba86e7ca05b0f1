import { type EventBucket, factorsIn, withoutEvents } from "../models/events.js";
import { observed, plainHistory } from "../models/history.js";
import { mean } from "../models/robust/statistics.js";
import { forecastTrend, LEAST_DAYS, TREND_QUANTILES, type TrendForecast } from "../models/trend/trend.js";
import type { Task } from "../runner/unit.js";
import { runQueries, withUnitDatabase } from "../stages/run-queries.js";
import { appendColumns } from "../tables/append.js";
import { readRows, readSql } from "../tables/database.js";
import { fileOf, type Query } from "../tables/query.js";

/** A series' days, from its first whole one to its last. */
interface Days {
  number: number;
  values: (number | null)[];
  /** As each stood when it ended. */
  first_values: (number | null)[];
  events: EventBucket[];
}

const WEEK = [7];
const MOST_BACKTESTS = 12;
const isLate = ({ kind }: Query): boolean => kind === "table" || kind === "audit" || kind === "view";

/** Forecasts the daily means of a batch's series from their end, and from earlier cutoffs, as the table `trends`. */
export const perform: Task = (assignment) =>
  withUnitDatabase(assignment, async (db) => {
    const { queries, settings } = assignment.unit;
    const days = settings.days_ahead as number;
    await runQueries(
      db,
      assignment,
      queries.filter((query) => !isLate(query)),
    );
    const rows: (TrendForecast & { number: number; length: number })[] = [];
    for (const { number, values, first_values, events } of await readRows<Days>(
      db,
      readSql(db, fileOf(queries, "read_days")),
    )) {
      // Whole weeks apart, and spread over all of the history.
      const stride = 7 * Math.ceil((values.length - LEAST_DAYS) / 7 / MOST_BACKTESTS) || 7;
      for (let length = values.length; length >= LEAST_DAYS; length -= stride) {
        const known = length === values.length ? values : first_values.slice(0, length);
        const forecast = forecastDays(
          Float64Array.from(known, (value) => value ?? Number.NaN),
          events,
          length === values.length ? days : Math.min(days, values.length - length),
        );
        if (forecast) rows.push({ number, length, ...forecast });
      }
    }
    const lists = [
      "means",
      ...["day", "week"].flatMap((period) =>
        TREND_QUANTILES.map((quantile) => `${period}_${100 * quantile}`),
      ),
    ];
    await db.run(
      `CREATE TABLE trends (number INTEGER, length INTEGER, ${lists.map((name) => `${name} DOUBLE[]`)})`,
    );
    const matrices = lists.map(() => new Float64Array(rows.length * days));
    for (const [index, { mean, day, week }] of rows.entries())
      for (const [list, values] of [mean, ...day, ...week].entries())
        matrices[list]!.set(values, index * days);
    await appendColumns(db, "trends", [
      Int32Array.from(rows, ({ number }) => number),
      Int32Array.from(rows, ({ length }) => length),
      ...matrices,
    ]);
    return runQueries(db, assignment, queries.filter(isLate));
  });

/** Undefined with too few days. */
function forecastDays(values: Float64Array, events: EventBucket[], days: number): TrendForecast | undefined {
  const factorOf = factorsIn(values, events, WEEK);
  const usual = withoutEvents(plainHistory(values, values), events, WEEK, factorOf).values;
  if (observed(usual.subarray(-365)).length < LEAST_DAYS) return undefined;
  const forecast = forecastTrend(usual, days);
  const factors = new Float64Array(days).fill(1);
  for (const event of events) {
    const day = event.position - values.length;
    if (day >= 0 && day < days) factors[day]! *= factorOf(event);
  }
  for (let day = 0; day < days && events.length > 0; day++) {
    for (const byDay of [forecast.mean, ...forecast.day]) byDay[day]! *= factors[day]!;
    for (const byDay of forecast.week) byDay[day]! *= mean(factors.subarray(Math.max(0, day - 6), day + 1));
  }
  return forecast;
}
