import { join } from "node:path";
import { DOUBLE, INTEGER, VARCHAR } from "@duckdb/node-api";
import { fileNameFor } from "../digest.js";
import { messageOf } from "../errors.js";
import type { Predictor } from "../models/forecaster.js";
import type { NetworkSettings } from "../models/min-max-network.js";
import type { ModelName } from "../models/model-names.js";
import type { EngineName } from "../models/network/network.js";
import { createTable } from "../tables/append.js";
import type { Database } from "../tables/database.js";
import { type Fold, type Prediction, predictFold } from "./fold.js";
import type { Series } from "./read-series.js";

/** All that a model is made with. It is saved with the model, so that it can be made again. */
export type ModelSettings = {
  model: ModelName;
  forecast: { horizon: number; seed: number; engine: EngineName };
  network: NetworkSettings | null;
};

/** One model's attempt at one fold of one series. */
export interface Fit {
  unique_id: string;
  fold: Fold;
  seed: number;
  predictions: Prediction[];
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
  fold: Fold,
  seed: number,
  obtain: () => Predictor | Promise<Predictor>,
): Promise<{ fit: Fit; predictor?: Predictor }> {
  try {
    const predictor = await obtain();
    return { fit: { unique_id, fold, seed, predictions: predictFold(predictor, history, fold) }, predictor };
  } catch (error) {
    return { fit: { unique_id, fold, seed, predictions: [], failure: messageOf(error) } };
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
      fold: VARCHAR,
      cutoff: INTEGER,
      seed: INTEGER,
      engine: VARCHAR,
      path: VARCHAR,
      failure: VARCHAR,
    },
    fits.map(({ unique_id, fold, seed, engine = null, path = null, failure = null }, index) => [
      index,
      unique_id,
      fold.name,
      fold.cutoff,
      seed,
      engine,
      path,
      failure,
    ]),
  );
  await createTable(
    db,
    "predicted",
    { fit: INTEGER, cutoff: INTEGER, step: INTEGER, yhat: DOUBLE },
    fits.flatMap((fit, index) => fit.predictions.map((prediction) => [index, ...prediction])),
  );
}
