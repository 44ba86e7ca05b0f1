import { join } from "node:path";
import { type Fold, trainingHistory } from "../../backtest/fold.js";
import { createForecaster } from "../../models/catalogue.js";
import { loadEngine } from "../../models/network/load-engine.js";
import { savePredictor } from "../../models/predictor-files.js";
import type { Task } from "../../runner/stage.js";
import { attemptFit, createFitTables, type Fit, type ModelSettings, modelPath } from "./fits.js";
import { readSeries } from "./read-series.js";
import { withUnitDatabase, writeDatasets } from "./unit-database.js";

export type TrainingSettings = ModelSettings & {
  time_zone: string;
  unique_ids: string[];
  folds: Fold["name"][];
  /** How many seeds to train with, counting up from `forecast.seed`. */
  repeats: number;
};

/** Trains one model on each fold of some series, predicts from the folds' cutoffs, and saves the final models. */
export const perform: Task = (assignment) =>
  withUnitDatabase(assignment, async (db) => {
    const { model, forecast, network, folds, repeats, time_zone } = assignment.unit
      .settings as TrainingSettings;
    const engine = await loadEngine(forecast.engine);
    const fits: Fit[] = [];
    for (const series of await readSeries(db, assignment.unit.queries)) {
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
          fits.push(fit);
          if (predictor?.learned.networks.length) fit.engine = engine.name;
          if (!predictor || fold.name !== "final") continue;
          fit.path = modelPath(unique_id, model);
          const about = { unique_id, step_s, last_s, seasons, time_zone, model, forecast, network };
          await savePredictor(join(assignment.folder, fit.path), about, predictor.learned);
        }
      }
    }
    await createFitTables(db, fits);
    const rows = await writeDatasets(db, assignment.unit.queries, assignment);
    return { rows, engine: fits.find((fit) => fit.engine)?.engine };
  });
