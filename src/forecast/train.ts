import { join, relative } from "node:path";
import { DOUBLE, INTEGER, VARCHAR } from "@duckdb/node-api";
import { MODELS } from "../models/catalogue.js";
import { loadModel } from "../models/load-model.js";
import { loadEngine } from "../models/network/load-engine.js";
import { savePredictor } from "../models/predictor-files.js";
import type { About } from "../models/saved-model.js";
import type { Task } from "../runner/unit.js";
import { runQueries, withUnitDatabase } from "../stages/run-queries.js";
import { createTable } from "../tables/append.js";
import { attemptFit, createFitTables, type Fit, modelPath } from "./fits.js";
import { type Fold, trainingHistory } from "./fold.js";
import { readPooledFits } from "./pooled-fits.js";
import { readSeries } from "./read-series.js";
import { type CycleSettings, cycleContext, cyclesOf } from "./series-cycles.js";
import { openTrainingLog } from "./training-log.js";

export type TrainingSettings = Pick<About, "forecast" | "network" | "time_zone"> & {
  models: string[];
  unique_ids: string[];
  folds: Fold["name"][];
  /** Null where the models go by the calendar. */
  cycles: CycleSettings | null;
  regressors: string[];
  /** How many seeds to train with, counting up from `forecast.seed`. */
  repeats: number;
  /** Whether to train on final labels, as the paper does. */
  hindsight: boolean;
};

/** Trains some models on each fold of some series, predicts from the folds' cutoffs, and saves the final models. */
export const perform: Task = (assignment) =>
  withUnitDatabase(assignment, async (db) => {
    const settings = assignment.unit.settings as TrainingSettings;
    const { models, forecast, network, folds, repeats, time_zone } = settings;
    const { queries } = assignment.unit;
    const keepsExamples = queries.some(({ name }) => name === "unit_windows");
    const { engine, save } = await openTrainingLog(db, await loadEngine(forecast.engine), keepsExamples);
    const pooledFit = await readPooledFits(db, queries);
    const seeds = Array.from({ length: repeats }, (_, index) => forecast.seed + index);
    const fits: Fit[] = [];
    const finalCycles: [string, number, number | null][] = [];

    for (const series of await readSeries(db, queries)) {
      const { unique_id, step_s, last_s, history, events, regressors } = series;
      for (const fold of series.folds.filter(({ name }) => folds.includes(name))) {
        const found =
          settings.cycles && fold.cutoff >= 0
            ? cyclesOf(series, trainingHistory(history, fold), settings.cycles)
            : [];
        if (fold.name === "final")
          for (const { length, strength } of found) finalCycles.push([unique_id, length, strength]);
        for (const [model, seed] of models.flatMap((name) => seeds.map((each) => [name, each] as const))) {
          const [cycles, pooled] = [cycleContext(model, series, found), pooledFit(model, series, fold)];
          const { fit, predictor } = await attemptFit(series, { model, fold, seed }, async () => {
            const context = { horizon: forecast.horizon, ...cycles, seed, engine };
            const forecaster = (await loadModel(model))(context, { network, pooled, events, regressors });
            return forecaster.fit(trainingHistory(history, fold));
          });
          await save(fits.push(fit) - 1, model);
          fit.panel = pooled?.panel;
          if (predictor?.learned.networks.length) fit.engine = engine.name;
          if (!predictor || fold.name !== "final") continue;
          fit.path = modelPath(unique_id, model);
          const about: About = { unique_id, step_s, last_s, ...cycles, time_zone, model, forecast, network };
          if (pooled) about.pooled = relative(fit.path, pooled.path);
          if (regressors.length > 0 && !MODELS[model]!.isYardstick) about.regressors = settings.regressors;
          await savePredictor(join(assignment.folder, fit.path), about, predictor.learned);
        }
      }
    }
    await createFitTables(db, fits);
    await createTable(
      db,
      "found_cycles",
      { unique_id: VARCHAR, buckets: INTEGER, strength: DOUBLE },
      finalCycles,
    );
    const { rows } = await runQueries(db, assignment);
    return { rows, engine: fits.find((fit) => fit.engine)?.engine };
  });
