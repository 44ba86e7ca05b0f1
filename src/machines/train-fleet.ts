import { join } from "node:path";
import { DOUBLE, FLOAT, INTEGER, LIST, listValue, VARCHAR } from "@duckdb/node-api";
import { digestOf } from "../digest.js";
import { messageOf, TracecastError } from "../errors.js";
import { rewindFleet } from "../models/fleet/fleet.js";
import { loadEngine } from "../models/network/load-engine.js";
import { savePredictor } from "../models/predictor-files.js";
import type { Task } from "../runner/unit.js";
import { runQueries, withUnitDatabase } from "../stages/run-queries.js";
import { createTable } from "../tables/append.js";
import { readRows, readSql, setVariables } from "../tables/database.js";
import { type Fold, fitModels, type Results, type TrainingSettings } from "./fit-models.js";
import { appendPredicted, type Predicted, readFleet } from "./fleet-tables.js";
import { TRAINING } from "./unit-queries.js";

/** What is saved beside a fleet's model. */
export interface AboutFleet {
  model: string;
  metric: string;
  step_s: number;
  /** In buckets. */
  horizons: number[];
  quantile: number;
  /** In the order in which the model knows them. */
  machine_ids: string[];
}

/** Trains on one metric, fold and batch of the fleet. The test fold's models are scored, and the final fold's saved. */
export const perform: Task = (assignment) =>
  // One thread adds the errors up in one order.
  withUnitDatabase({ ...assignment, threads: 1 }, async (db) => {
    const settings = assignment.unit.settings as TrainingSettings;
    const { model, metric, fold, batch, horizons, forecast, machines } = settings;
    const fleet = await readFleet(db, assignment, TRAINING.views);
    const [lengths] = await readRows<Fold>(db, readSql(db, TRAINING.fold[0]!));
    const hasExamples = fold === "test" && batch === 0 && ["lpaw", "tsa"].includes(model);
    await setVariables(db, {
      ...lengths,
      k: null,
      scored: null,
      has_examples: hasExamples,
      is_main: model === "lpaw",
    });
    await runQueries(db, assignment, TRAINING.scoring);
    const ids = await readRows<{ machine_id: string }>(db, "FROM unit_machines ORDER BY machine");
    const engine = await loadEngine(forecast.engine, assignment.threads);

    let piece = 0;
    async function score(scored: string, predicted: Predicted, k: number | null): Promise<void> {
      await setVariables(db, { scored, k });
      for (const index of predicted.horizons.keys()) {
        await appendPredicted(db, fleet, predicted, index);
        await runQueries(db, assignment, TRAINING.scores, ++piece);
        await db.run("TRUNCATE predicted; DROP VIEW unit_scores");
      }
    }
    const results: Results = { epochs: [], codes: [], fitted: [], k: null, notices: [], warnings: [] };
    const given = {
      fleet,
      known: rewindFleet(fleet, lengths!.fit_length),
      trainLength: lengths!.train_length,
    };
    await fitModels(given, settings, { horizons, seed: forecast.seed, engine }, results, score).catch(
      (error: unknown) => {
        // Without CPU forecasts the run has no point. A rival or another metric may fail alone.
        const message =
          error instanceof TracecastError
            ? error.message
            : `${model === "lpaw" ? "auto" : model} failed on ${metric} in the ${fold} fold: ${messageOf(error)}.`;
        if (model === "lpaw" && metric === "cpu") throw new TracecastError("input", message);
        results.notices.push(message);
      },
    );
    if (piece === 0) await runQueries(db, assignment, TRAINING.scores);

    const saved: string[][] = [];
    for (const [name, learned] of fold === "final" ? results.fitted : []) {
      const path = join("models", "machines", metric, `batch-${batch}`, name);
      const machine_ids = ids.map(({ machine_id }) => machine_id);
      const about = {
        model: name,
        metric,
        step_s: fleet.stepS,
        horizons,
        quantile: machines.quantile,
        machine_ids,
      };
      await savePredictor(join(assignment.folder, path), about satisfies AboutFleet, learned);
      saved.push([name, path, digestOf(JSON.stringify([about, learned.state, learned.networks]))]);
    }
    await createTable(db, "saved", { model: VARCHAR, path: VARCHAR, digest: VARCHAR }, saved);
    // The first batch stands for all.
    await createTable(
      db,
      "epochs",
      { model: VARCHAR, epoch: INTEGER, loss: DOUBLE, other_loss: DOUBLE, seconds: DOUBLE, engine: VARCHAR },
      batch === 0 ? results.epochs : [],
    );
    await createTable(
      db,
      "codes",
      { position: INTEGER, machine: INTEGER, code: LIST(FLOAT) },
      results.codes.map(([position, machine, code]) => [position, machine, listValue([...code])]),
    );
    await setVariables(db, { k: results.k });
    const { rows } = await runQueries(db, assignment, TRAINING.results);
    return { notices: results.notices, warnings: results.warnings, rows, engine: engine.name };
  });
