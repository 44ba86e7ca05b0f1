import { DAYS_AHEAD, peakModel } from "../models/peaks/peaks.js";
import { DAY_COLUMNS, type Days } from "../models/peaks/recent-days.js";
import type { Task } from "../runner/unit.js";
import { runQueries, withUnitDatabase } from "../stages/run-queries.js";
import { appendColumns } from "../tables/append.js";
import { columnsOf, readArrow } from "../tables/arrow.js";

const withEach = (columnOf: (name: keyof Days) => Float64Array): Days =>
  Object.fromEntries(DAY_COLUMNS.map((name) => [name, columnOf(name)])) as Days;

/** Fits the model of peaks to one metric's days before an origin, and forecasts the week from there. */
export const perform: Task = (assignment) =>
  withUnitDatabase(assignment, async (db) => {
    const { queries, settings } = assignment.unit;
    await runQueries(db, assignment, queries.slice(0, -1));
    const column = columnsOf(await readArrow(db, "SELECT * EXCLUDE (machine_id) FROM known_days"));
    const [numbers, positions] = [column("number"), column("position")];
    const [length = 0, wholeLength, firstLead] = ["length", "whole_length", "first_lead"].map(
      (name) => column(name)[0],
    );
    const machines = (numbers[numbers.length - 1] ?? -1) + 1;
    const all = withEach((name) => {
      const [cells, values] = [new Float64Array(machines * length).fill(Number.NaN), column(name)];
      for (let row = 0; row < values.length; row++)
        cells[numbers[row]! * length + positions[row]!] = values[row]!;
      return cells;
    });
    const fleetOf = (days: number): Days[] =>
      Array.from({ length: machines }, (_, machine) =>
        withEach((name) => all[name].subarray(machine * length, machine * length + days)),
      );

    const predictor = peakModel(settings.quantile as number).fit(fleetOf(wholeLength!));
    const leads = Array.from({ length: DAYS_AHEAD }, (_, ahead) => firstLead! + ahead);
    const rows = fleetOf(length).flatMap(
      (days, number) =>
        predictor.predict(days, leads)?.map((peak, ahead) => ({ number, ahead, ...peak })) ?? [],
    );
    await db.run(
      "CREATE TABLE peaks (number INTEGER, ahead INTEGER, level DOUBLE, median DOUBLE, record DOUBLE)",
    );
    await appendColumns(db, "peaks", [
      ...(["number", "ahead"] as const).map((name) => Int32Array.from(rows, (row) => row[name])),
      ...(["level", "median", "record"] as const).map((name) => Float64Array.from(rows, (row) => row[name])),
    ]);
    return runQueries(db, assignment, queries.slice(-1));
  });
