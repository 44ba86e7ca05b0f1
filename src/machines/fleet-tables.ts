// Moves a fleet out of DuckDB, and what the models made of it back in.

import type { Fleet } from "../models/fleet/fleet.js";
import type { Assignment } from "../runner/unit.js";
import { runQueries } from "../stages/run-queries.js";
import { appendColumns } from "../tables/append.js";
import { readBatches } from "../tables/arrow.js";
import { type Database, readRows } from "../tables/database.js";
import type { Query } from "../tables/query.js";

/** One model's forecasts from some cutoffs. */
export interface Predicted {
  cutoffs: Int32Array;
  horizons: number[];
  /** [cutoffs, machines] for each horizon. */
  values: Float32Array[];
  /** How far above each machine's forecast its upper quantile lies. */
  margins?: { own: number[]; fleet: number }[];
}

/** Runs the queries that end in the views of `sql/machines/views.sql`, and reads those as Arrow record batches. */
export async function readFleet(db: Database, assignment: Assignment, views: Query[]): Promise<Fleet> {
  await runQueries(db, assignment, views);
  await db.run(
    "CREATE TABLE predicted (model INTEGER, steps INTEGER, machine INTEGER, cutoff INTEGER, yhat FLOAT, margin FLOAT, y FLOAT)",
  );
  const [shape] = await readRows<Pick<Fleet, "machines" | "length" | "stepS" | "start">>(
    db,
    `SELECT (SELECT count(*) FROM unit_machines)::INTEGER AS machines, length::INTEGER AS length, step_s AS "stepS", (first_s // step_s)::DOUBLE AS start FROM span`,
  );
  const { machines, length } = shape!;
  const values = new Float32Array(length * machines).fill(Number.NaN);
  for await (const batch of readBatches(db, "SELECT machine, position, y FROM readings")) {
    const [machine, position, y] = [0, 1, 2].map(
      (index): ArrayLike<number> => batch.getChildAt(index)!.toArray(),
    );
    for (let row = 0; row < batch.numRows; row++)
      values[position![row]! * machines + machine![row]!] = y![row]!;
  }
  const hours: number[] = [];
  for await (const batch of readBatches(db, "SELECT hour_of_week FROM calendar ORDER BY position")) {
    hours.push(...batch.getChild("hour_of_week")!.toArray());
  }
  return { ...shape!, values, hourOfWeek: Float64Array.from(hours) };
}

/** Adds one horizon's forecasts to the table `predicted`, each beside its actual, which is NaN where there is none. */
export async function appendPredicted(
  db: Database,
  { machines, values: actuals }: Fleet,
  { cutoffs, horizons, values, margins }: Predicted,
  index: number,
  model = 0,
): Promise<void> {
  const [steps, yhat, margin] = [horizons[index]!, values[index]!, margins?.[index]];
  const whole = (): Int32Array => new Int32Array(yhat.length);
  const [machine, cutoff, above, y] = [
    whole(),
    whole(),
    new Float32Array(yhat.length),
    new Float32Array(yhat.length),
  ];
  for (let row = 0, cell = 0; row < cutoffs.length; row++) {
    for (let own = 0; own < machines; own++, cell++) {
      machine[cell] = own;
      cutoff[cell] = cutoffs[row]!;
      above[cell] = margin ? (margin.own[own] ?? margin.fleet) : 0;
      y[cell] = actuals[(cutoffs[row]! + steps) * machines + own] ?? Number.NaN;
    }
  }
  await appendColumns(db, "predicted", [
    whole().fill(model),
    whole().fill(steps),
    machine,
    cutoff,
    yhat,
    above,
    y,
  ]);
}
