import { join } from "node:path";
import { createForecaster } from "../models/catalogue.js";
import { loadEngine } from "../models/network/load-engine.js";
import { savePredictor } from "../models/predictor-files.js";
import type { Task } from "../runner/unit.js";
import { runQueries, withUnitDatabase } from "../stages/run-queries.js";
import { attemptFit, createFitTables, type Fit, type ModelSettings, modelPath } from "./fits.js";
import { type Fold, trainingHistory } from "./fold.js";
import { readSeries } from "./read-series.js";
import { openTrainingLog } from "./training-log.js";

export type TrainingSettings = ModelSettings & {
  time_zone: string;
  unique_ids: string[];
  folds: Fold["name"][];
  /** How many seeds to train with, counting up from `forecast.seed`. */
  repeats: number;
  /** Whether to train on final labels, as the paper does. */
  hindsight: boolean;
};

/** Trains one model on each fold of some series, predicts from the folds' cutoffs, and saves the final models. */
export const perform: Task = (assignment) =>
  withUnitDatabase(assignment, async (db) => {
    const { model, forecast, network, folds, repeats, time_zone } = assignment.unit
      .settings as TrainingSettings;
    const { queries } = assignment.unit;
    const keepsExamples = queries.some(({ name }) => name === "unit_windows");
    const { engine, save } = await openTrainingLog(
      db,
      await loadEngine(forecast.engine),
      model,
      keepsExamples,
    );
    const fits: Fit[] = [];
    for (const series of await readSeries(db, queries)) {
      const { unique_id, step_s, last_s, seasons, history } = series;
      for (let seed = forecast.seed; seed < forecast.seed + repeats; seed++) {
        const forecaster = createForecaster(
          model,
          { horizon: forecast.horizon, seasons, seed, engine },
          network!,
        );
        for (const fold of series.folds.filter(({ name }) => folds.includes(name))) {
          const { fit, predictor } = await attemptFit(series, fold, seed, () =>
            forecaster.fit(trainingHistory(history, fold)),
          );
          await save(fits.push(fit) - 1);
          if (predictor?.learned.networks.length) fit.engine = engine.name;
          if (!predictor || fold.name !== "final") continue;
          fit.path = modelPath(unique_id, model);
          const about = { unique_id, step_s, last_s, seasons, time_zone, model, forecast, network };
          await savePredictor(join(assignment.folder, fit.path), about, predictor.learned);
        }
      }
    }
    await createFitTables(db, fits);
    const { rows } = await runQueries(db, assignment);
    return { rows, engine: fits.find((fit) => fit.engine)?.engine };
  });
