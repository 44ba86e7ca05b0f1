import { DOUBLE, INTEGER } from "@duckdb/node-api";
import type { Table } from "apache-arrow";
import type { Task } from "../runner/unit.js";
import { runQueries, withUnitDatabase } from "../stages/run-queries.js";
import { createTable } from "../tables/append.js";
import { columnsOf, readNumbered } from "../tables/arrow.js";
import { readRows, readSql } from "../tables/database.js";
import { fileOf } from "../tables/query.js";
import { learnWeights, type Validation } from "./weights.js";

interface Ensemble {
  number: number;
  members: string[];
  panels: number[];
  steps: number;
}

/** Learns the weights of `auto` for a batch of series, once for the backtest and once for the final forecast. */
export const perform: Task = (assignment) =>
  withUnitDatabase(assignment, async (db) => {
    const sqlOf = (name: string): string => readSql(db, fileOf(assignment.unit.queries, name));
    await db.run(`CREATE TABLE ensembles AS\n${sqlOf("read_members")}`);
    const forecastsOf = await readNumbered(db, sqlOf("read_validation"));
    const actualsOf = await readNumbered(db, sqlOf("read_actuals"));
    const learned = (await readRows<Ensemble>(db, "FROM ensembles")).flatMap((ensemble) =>
      learnWeights(validationOf(ensemble, forecastsOf(ensemble.number), actualsOf(ensemble.number))).flatMap(
        (weights, index) => weights.map((weight, member) => [ensemble.number, index + 1, member, weight]),
      ),
    );
    await createTable(
      db,
      "learned",
      { number: INTEGER, step: INTEGER, member: INTEGER, weight: DOUBLE },
      learned,
    );
    return runQueries(db, assignment);
  });

/** Turns a row per member into a column per member, with a row for every step of each cutoff. */
function validationOf({ members, panels, steps }: Ensemble, forecasts?: Table, actuals?: Table): Validation {
  const [cutoff, member, step, yhat] = ["cutoff", "member", "step", "yhat"].map(columnsOf(forecasts));
  const [position, y] = ["position", "y"].map(columnsOf(actuals));
  const known = new Map(Array.from(position!, (at, row) => [at, y![row]!]));
  const cutoffs = [...new Set(cutoff as Int32Array)];
  const rows = cutoffs.length * steps;
  const validation = {
    members,
    panels,
    horizon: steps,
    step: new Int32Array(rows).map((_, row) => (row % steps) + 1),
    y: new Float64Array(rows).map(
      (_, row) => known.get(cutoffs[Math.floor(row / steps)]! + (row % steps) + 1) ?? Number.NaN,
    ),
    yhat: members.map(() => new Float64Array(rows).fill(Number.NaN)),
  };
  for (let row = 0, place = 0; row < yhat!.length; row++) {
    if (cutoff![row] !== cutoffs[place]) place++;
    validation.yhat[member![row]!]![place * steps + step![row]! - 1] = yhat![row]!;
  }
  return validation;
}
