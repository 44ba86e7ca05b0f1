import { VARCHAR } from "@duckdb/node-api";
import { TracecastError } from "../errors.js";
import type { Task } from "../runner/unit.js";
import { runQueries, withUnitDatabase } from "../stages/run-queries.js";
import { createTable } from "../tables/append.js";
import { readRows, readSql } from "../tables/database.js";
import { fileOf } from "../tables/query.js";

/** Hands SQL a place's days off, by the local clock, as the table `holidays`. */
export const perform: Task = (assignment) =>
  withUnitDatabase(assignment, async (db) => {
    const { queries, settings } = assignment.unit;
    const years = await readRows<{ year: number }>(db, readSql(db, fileOf(queries, "read_years")));
    const rows = settings.holidays
      ? await holidaysOf(
          String(settings.holidays),
          years.map(({ year }) => year),
        )
      : [];
    await createTable(db, "holidays", { name: VARCHAR, starts: VARCHAR, ends: VARCHAR }, rows);
    return runQueries(db, assignment);
  });

async function holidaysOf(place: string, years: number[]): Promise<string[][]> {
  const { default: Holidays } = await import("date-holidays");
  const [country, state, region] = place.toUpperCase().split("-") as [string, string?, string?];
  const calendar = new Holidays();
  const choices = [
    calendar.getCountries(),
    calendar.getStates(country),
    state && calendar.getRegions(country, state),
  ];
  for (const [index, code] of [country, state, region].entries()) {
    const known = Object.keys(choices[index] || {});
    if (code === undefined || known.some((each) => each.toUpperCase() === code)) continue;
    const hint =
      index === 0 ? "Give a country's ISO code, such as GB" : `There are: ${known.join(", ") || "none"}`;
    throw new TracecastError(
      "usage",
      `forecast.holidays is ${place}, and no holidays are known for ${code}. ${hint}.`,
    );
  }
  calendar.init(
    { country, state, region },
    { timezone: "UTC", languages: ["en"], types: ["public", "bank"] },
  );
  return years
    .flatMap((year) => calendar.getHolidays(year))
    .map(({ name, start, end }) => [name, ...[start, end].map((time) => time.toISOString().slice(0, 19))]);
}
