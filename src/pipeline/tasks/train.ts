import { join } from "node:path";
import { DOUBLE, INTEGER } from "@duckdb/node-api";
import { fileNameFor } from "../../digest.js";
import { type MinMaxSettings, minMaxNetwork } from "../../models/min-max-network.js";
import { loadEngine } from "../../models/network/load-engine.js";
import type { EngineName } from "../../models/network/network.js";
import { savePredictor } from "../../models/predictor-files.js";
import type { Task } from "../../runner/stage.js";
import { createTable } from "../../tables/append.js";
import { setVariables } from "../../tables/database.js";
import { readHistory } from "./read-history.js";
import { withUnitDatabase, writeDatasets } from "./unit-database.js";

export type TrainingSettings = {
  unique_id: string;
  grain: string;
  model: "igru_sd";
  forecast: { horizon: number; seed: number; engine: EngineName };
  igru_sd: { [Key in keyof MinMaxSettings]: MinMaxSettings[Key] };
};

/** Trains one model on one series, saves it, and predicts from the series' last complete bucket. */
export const perform: Task = (assignment) =>
  withUnitDatabase(assignment, async (db) => {
    const settings = assignment.unit.settings as TrainingSettings;
    const { versions, calendar, ...datasets } = assignment.unit.queries;
    const history = await readHistory(db, versions!, calendar!);
    const engine = await loadEngine(settings.forecast.engine);
    const predictor = minMaxNetwork(settings.igru_sd, { ...settings.forecast, engine }).fit(history);

    const path = join("models", fileNameFor(settings.unique_id), settings.model);
    await savePredictor(join(assignment.folder, path), settings, predictor.learned);
    const cutoff = history.values.length - 1;
    const rows = Array.from(predictor.predict(history), (yhat, index) => [cutoff, index + 1, yhat]);
    await createTable(db, "predicted", { cutoff: INTEGER, step: INTEGER, yhat: DOUBLE }, rows);
    await setVariables(db, { cutoff, path, engine: engine.name });
    await writeDatasets(db, datasets, assignment.folder);
    return {};
  });
