import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Predictor } from "../models/forecaster.js";
import { openModel } from "../models/saved-model.js";
import type { Task } from "../runner/unit.js";
import { runQueries, withUnitDatabase } from "../stages/run-queries.js";
import { attemptFit, createFitTables, type Fit, modelPath } from "./fits.js";
import { readSeries, type Series } from "./read-series.js";
import type { TrainingSettings } from "./train.js";

type ApplySettings = TrainingSettings & {
  saved: { folder: string };
  /** For each of `unique_ids`, why its models cannot serve it, or "". */
  unserved: string[];
};

/** Forecasts from the end of some series with the models that an earlier run saved for them. */
export const perform: Task = (assignment) =>
  withUnitDatabase(assignment, async (db) => {
    const settings = assignment.unit.settings as ApplySettings;
    const fits: Fit[] = [];
    for (const series of await readSeries(db, assignment.unit.queries)) {
      const fold = series.folds.find(({ name }) => name === "final")!;
      for (const model of settings.models) {
        const attempt = { model, fold, seed: settings.forecast.seed };
        fits.push((await attemptFit(series, attempt, () => restored(model, series, settings))).fit);
      }
    }
    await createFitTables(db, fits);
    return runQueries(db, assignment);
  });

async function restored(
  model: string,
  series: Series,
  { forecast, saved, unserved }: ApplySettings,
): Promise<Predictor> {
  if (unserved[series.number]) throw new Error(unserved[series.number]);
  const folder = join(saved.folder, modelPath(series.unique_id, model));
  if (!existsSync(folder)) throw new Error(`${saved.folder} has no such model saved`);
  const { about, restore } = await openModel(folder, forecast.engine);
  if (about.step_s !== series.step_s) {
    throw new Error(
      `the model was trained on a step of ${about.step_s} s, and the series has ${series.step_s} s`,
    );
  }
  if (series.last_s < about.last_s)
    throw new Error("the series ends before the data that the model was trained on");
  return restore(series);
}
