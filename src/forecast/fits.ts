import { join } from "node:path";
import { INTEGER, VARCHAR } from "@duckdb/node-api";
import { fileNameFor } from "../digest.js";
import { messageOf } from "../errors.js";
import type { Predictor } from "../models/forecaster.js";
import { appendColumns, createTable } from "../tables/append.js";
import type { Database } from "../tables/database.js";
import { type Fold, type Prediction, predictFold } from "./fold.js";
import type { Series } from "./read-series.js";

/** One model's attempt at one fold of one series. */
export interface Fit {
  unique_id: string;
  model: string;
  fold: Fold;
  seed: number;
  predictions: Prediction[];
  /** For a global model, how many series it learned from. */
  panel?: number;
  engine?: string;
  /** Where the model is saved, within the output folder. */
  path?: string;
  failure?: string;
}

export function modelPath(uniqueId: string, model: string): string {
  return join("models", fileNameFor(uniqueId), fileNameFor(model));
}

/** A model that cannot be had, or cannot predict, fails this fit alone. */
export async function attemptFit(
  { unique_id, history }: Series,
  attempt: Pick<Fit, "model" | "fold" | "seed">,
  obtain: () => Promise<Predictor>,
): Promise<{ fit: Fit; predictor?: Predictor }> {
  try {
    const predictor = await obtain();
    return {
      fit: { unique_id, ...attempt, predictions: predictFold(predictor, history, attempt.fold) },
      predictor,
    };
  } catch (error) {
    return { fit: { unique_id, ...attempt, predictions: [], failure: messageOf(error) } };
  }
}

/** Hands the fits to SQL, as the tables `fits` and `predicted`. */
export async function createFitTables(db: Database, fits: Fit[]): Promise<void> {
  await createTable(
    db,
    "fits",
    {
      fit: INTEGER,
      unique_id: VARCHAR,
      model: VARCHAR,
      fold: VARCHAR,
      cutoff: INTEGER,
      last_target: INTEGER,
      seed: INTEGER,
      panel: INTEGER,
      engine: VARCHAR,
      path: VARCHAR,
      failure: VARCHAR,
    },
    fits.map(
      ({ unique_id, model, fold, seed, panel = 1, engine = null, path = null, failure = null }, index) => [
        index,
        unique_id,
        model,
        fold.name,
        fold.cutoff,
        fold.last_target,
        seed,
        panel,
        engine,
        path,
        failure,
      ],
    ),
  );
  const predictions = fits.flatMap((fit) => fit.predictions);
  const horizon = predictions[0]?.yhat.length ?? 0;
  const matrix = new Float64Array(predictions.length * horizon);
  for (const [row, { yhat }] of predictions.entries()) matrix.set(yhat, row * horizon);
  await db.run("CREATE TABLE predicted (fit INTEGER, cutoff INTEGER, yhat DOUBLE[])");
  await appendColumns(db, "predicted", [
    Int32Array.from(fits.flatMap((fit, index) => fit.predictions.map(() => index))),
    Int32Array.from(predictions, ({ cutoff }) => cutoff),
    matrix,
  ]);
}
