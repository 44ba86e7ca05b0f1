import type { Table } from "apache-arrow";
import type { Task } from "../runner/unit.js";
import { runQueries, withUnitDatabase } from "../stages/run-queries.js";
import { appendColumns } from "../tables/append.js";
import { columnsOf, readNumbered } from "../tables/arrow.js";
import { readRows, readSql } from "../tables/database.js";
import { fileOf } from "../tables/query.js";
import { combine, type Past, weigher } from "./weights.js";

interface Ensemble {
  number: number;
  /** Of the series, among those of the batch. */
  series: number;
  ensemble: Past["ensemble"];
  fold: "backtest" | "final";
  /** The fold's first cutoff. */
  position: number;
  members: string[];
  /** The numbers by which their forecasts are read. */
  places: number[];
  panels: number[];
  steps: number;
}

/** Weighs `auto`'s members for a batch of series: at the start of each fold, and from cutoff to cutoff in the backtest. */
export const perform: Task = (assignment) =>
  withUnitDatabase(assignment, async (db) => {
    const sqlOf = (name: string): string => readSql(db, fileOf(assignment.unit.queries, name));
    await db.run(`
      CREATE TABLE learned (number INTEGER, step INTEGER, member INTEGER, weight DOUBLE);
      CREATE TABLE combined (number INTEGER, position INTEGER, yhat DOUBLE[]);
      CREATE TABLE ensembles AS\n${sqlOf("read_members")}`);
    const forecastsOf = await readNumbered(db, sqlOf("read_past"));
    const actualsOf = await readNumbered(db, sqlOf("read_actuals"));

    for (const ensemble of await readRows<Ensemble>(db, "FROM ensembles")) {
      const { number, series, position, members, steps } = ensemble;
      const past = pastOf(ensemble, forecastsOf(series), actualsOf(series));
      const weightsAt = weigher(past);
      const first = weightsAt(position);
      const weights = new Float64Array(first.flat());
      const column = (valueAt: (row: number) => number): Int32Array =>
        Int32Array.from(weights.keys(), valueAt);
      await appendColumns(db, "learned", [
        column(() => number),
        column((row) => Math.floor(row / members.length) + 1),
        column((row) => row % members.length),
        weights,
      ]);
      if (ensemble.fold === "final") continue;
      // Validation forecasts take the weights learned on them. They serve only to calibrate later folds.
      const combined = new Float64Array(past.cutoffs.length * steps);
      for (const [index, cutoff] of past.cutoffs.entries())
        combined.set(combine(past, index, cutoff <= position ? first : weightsAt(cutoff)), index * steps);
      const cutoffs = new Int32Array(past.cutoffs);
      await appendColumns(db, "combined", [cutoffs.map(() => number), cutoffs, combined]);
    }
    return runQueries(db, assignment);
  });

function pastOf(
  { ensemble, fold, members, places, panels, steps }: Ensemble,
  forecasts?: Table,
  actuals?: Table,
): Past {
  const [cutoff, place, step, yhat] = ["cutoff", "place", "step", "yhat"].map(columnsOf(forecasts));
  const [position, y] = ["position", fold === "final" ? "y" : "y_then"].map(columnsOf(actuals));
  const cutoffs: number[] = [];
  for (let row = 0; row < cutoff!.length; row++)
    if (cutoff![row] !== cutoffs.at(-1)) cutoffs.push(cutoff![row]!);
  const byPlace: Float64Array[] = [];
  for (const each of places) byPlace[each] = new Float64Array(cutoffs.length * steps).fill(Number.NaN);
  for (let row = 0, index = 0; row < yhat!.length; row++) {
    if (cutoff![row] !== cutoffs[index]) index++;
    const own = byPlace[place![row]!];
    if (own) own[index * steps + step![row]! - 1] = yhat![row]!;
  }
  const known = Array.from(position!, (at, row) => [at, y![row]!] as const).filter(
    ([, value]) => !Number.isNaN(value),
  );
  return {
    ensemble,
    members,
    panels,
    horizon: steps,
    cutoffs,
    yhat: places.map((each) => byPlace[each]!),
    actuals: new Map(known),
  };
}
