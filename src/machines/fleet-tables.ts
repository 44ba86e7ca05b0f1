// Moves a fleet out of DuckDB, and what the models made of it back in.

import { DOUBLE, type DuckDBValue, FLOAT, INTEGER, LIST, listValue, VARCHAR } from "@duckdb/node-api";
import type { Fleet } from "../models/fleet/fleet.js";
import { createTable } from "../tables/append.js";
import { readBatches } from "../tables/arrow.js";
import type { Database } from "../tables/database.js";

/** One model's predictions from some cutoffs. */
export interface Batch {
  model: string;
  purpose: "calibration" | "test" | "forecast";
  cutoffs: Int32Array;
  horizons: number[];
  /** [cutoffs, machines] for each horizon. */
  values: Float32Array[];
}

export interface FleetResults {
  batches: Batch[];
  epochs: [
    model: string,
    epoch: number,
    loss: number,
    otherLoss: number,
    seconds: number,
    engine: string | null,
  ][];
  codes: [position: number, machine: number | null, code: Float32Array][];
  /** The units that the auto-encoder kept. */
  k: number | null;
}

/** Reads the views of `sql/machines/views.sql` as Arrow record batches. */
export async function readFleet(
  db: Database,
  machines: number,
  length: number,
  stepS: number,
): Promise<Fleet> {
  const values = new Float32Array(length * machines).fill(Number.NaN);
  for await (const batch of readBatches(db, "SELECT machine, position, y FROM readings")) {
    const [machine, position, y] = ["machine", "position", "y"].map(
      (name): ArrayLike<number> => batch.getChild(name)!.toArray(),
    );
    for (let row = 0; row < batch.numRows; row++)
      values[position![row]! * machines + machine![row]!] = y![row]!;
  }
  const hours: number[] = [];
  for await (const batch of readBatches(db, "SELECT hour_of_week FROM calendar ORDER BY position")) {
    hours.push(...batch.getChild("hour_of_week")!.toArray());
  }
  return { machines, length, stepS, values, hourOfWeek: Float64Array.from(hours) };
}

export async function createFleetTables(
  db: Database,
  machines: number,
  { batches, epochs, codes }: FleetResults,
): Promise<void> {
  await createTable(
    db,
    "batches",
    { batch: INTEGER, model: VARCHAR, purpose: VARCHAR },
    batches.map(({ model, purpose }, index) => [index, model, purpose]),
  );
  await createTable(
    db,
    "predicted",
    { batch: INTEGER, steps: INTEGER, machine: INTEGER, cutoff: INTEGER, yhat: FLOAT },
    predictedRows(batches, machines),
  );
  await createTable(
    db,
    "epochs",
    { model: VARCHAR, epoch: INTEGER, loss: DOUBLE, other_loss: DOUBLE, seconds: DOUBLE, engine: VARCHAR },
    epochs,
  );
  await createTable(
    db,
    "codes",
    { position: INTEGER, machine: INTEGER, code: LIST(FLOAT) },
    codes.map(([position, machine, code]) => [position, machine, listValue([...code])]),
  );
}

function* predictedRows(batches: Batch[], machines: number): Generator<DuckDBValue[]> {
  for (const [batch, { cutoffs, horizons, values }] of batches.entries()) {
    for (const [index, steps] of horizons.entries()) {
      for (let machine = 0; machine < machines; machine++) {
        for (let row = 0; row < cutoffs.length; row++) {
          yield [batch, steps, machine, cutoffs[row]!, values[index]![row * machines + machine]!];
        }
      }
    }
  }
}
