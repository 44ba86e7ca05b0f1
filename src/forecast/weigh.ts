import { DOUBLE, INTEGER } from "@duckdb/node-api";
import type { Table } from "apache-arrow";
import type { Task } from "../runner/unit.js";
import { runQueries, withUnitDatabase } from "../stages/run-queries.js";
import { createTable } from "../tables/append.js";
import { readNumbered } from "../tables/arrow.js";
import { readRows, readSql } from "../tables/database.js";
import { fileOf } from "../tables/query.js";
import { learnWeights, type Validation } from "./weights.js";

interface Ensemble {
  number: number;
  members: string[];
  steps: number;
}

/** Learns the weights of `auto` for some series, once for the backtest and once for the final forecast. */
export const perform: Task = (assignment) =>
  withUnitDatabase(assignment, async (db) => {
    const { queries } = assignment.unit;
    await db.run(`CREATE TABLE ensembles AS\n${readSql(db, fileOf(queries, "read_members"))}`);
    const rowsOf = await readNumbered(db, readSql(db, fileOf(queries, "read_validation")));
    const learned = (await readRows<Ensemble>(db, "FROM ensembles")).flatMap((ensemble) =>
      learnWeights(validationOf(ensemble, rowsOf(ensemble.number))).flatMap((weights, index) =>
        weights.map((weight, member) => [ensemble.number, index + 1, member, weight]),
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

/** Turns a row per member into a column per member. */
function validationOf({ members, steps }: Ensemble, rows?: Table): Validation {
  const column = (name: string): ArrayLike<number> => rows?.getChild(name)?.toArray() ?? [];
  const [pair, member, step, y, yhat] = ["pair", "member", "step", "y", "yhat"].map(column);
  const pairs = (pair![pair!.length - 1] ?? -1) + 1;
  const validation = {
    members,
    horizon: steps,
    step: new Int32Array(pairs),
    y: new Float64Array(pairs),
    yhat: members.map(() => new Float64Array(pairs).fill(Number.NaN)),
  };
  for (let row = 0; row < pair!.length; row++) {
    const index = pair![row]!;
    validation.step[index] = step![row]!;
    validation.y[index] = y![row]!;
    validation.yhat[member![row]!]![index] = yhat![row]!;
  }
  return validation;
}
