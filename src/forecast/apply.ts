import { existsSync } from "node:fs";
import { join } from "node:path";
import { createForecaster } from "../models/catalogue.js";
import type { Predictor } from "../models/forecaster.js";
import { loadEngine } from "../models/network/load-engine.js";
import { loadPredictor } from "../models/predictor-files.js";
import type { Task } from "../runner/unit.js";
import { runQueries, withUnitDatabase } from "../stages/run-queries.js";
import { attemptFit, createFitTables, type Fit, type ModelSettings, modelPath } from "./fits.js";
import { readSeries, type Series } from "./read-series.js";

type ApplySettings = ModelSettings & {
  saved: { folder: string };
  unique_ids: string[];
  /** For each of those, why its models cannot serve it, or "". */
  unserved: string[];
};

/** Forecasts from the end of some series with the models that an earlier run saved for them. */
export const perform: Task = (assignment) =>
  withUnitDatabase(assignment, async (db) => {
    const settings = assignment.unit.settings as ApplySettings;
    const fits: Fit[] = [];
    for (const series of await readSeries(db, assignment.unit.queries)) {
      const fold = series.folds.find(({ name }) => name === "final")!;
      fits.push(
        (await attemptFit(series, fold, settings.forecast.seed, () => restore(series, settings))).fit,
      );
    }
    await createFitTables(db, fits);
    return runQueries(db, assignment);
  });

async function restore(series: Series, settings: ApplySettings): Promise<Predictor> {
  const { model, forecast, saved, unique_ids, unserved } = settings;
  const reason = unserved[unique_ids.indexOf(series.unique_id)];
  if (reason) throw new Error(reason);
  const folder = join(saved.folder, modelPath(series.unique_id, model));
  if (!existsSync(folder)) throw new Error(`${saved.folder} has no such model saved`);
  const { about, learned } = await loadPredictor<ModelSettings & Pick<Series, "step_s" | "last_s">>(folder);
  if (about.step_s !== series.step_s) {
    throw new Error(
      `the model was trained on a step of ${about.step_s} s, and the series has ${series.step_s} s`,
    );
  }
  if (series.last_s < about.last_s)
    throw new Error("the series ends before the data that the model was trained on");
  const context = { ...about.forecast, seasons: series.seasons, engine: await loadEngine(forecast.engine) };
  return createForecaster(model, context, about.network!).restore(learned);
}
