// Hands SQL what the engine was given and what it reported, as the tables `trained`, `starts` and `examples`.

import { listValue } from "@duckdb/node-api";
import { epochOrders } from "../models/network/epochs.js";
import type { Engine, Examples, Network, TrainingPlan } from "../models/network/network.js";
import { appendColumns, appendRows } from "../tables/append.js";
import type { Database } from "../tables/database.js";

const FIRST_EPOCHS = 3;

interface Training {
  start: Network;
  examples: Examples;
  plan: TrainingPlan;
  losses: number[];
}

export interface TrainingLog {
  /** The engine, noting each training. */
  engine: Engine;
  /** Puts the trainings since the last call down to this fit. */
  save(fit: number, model: string): Promise<void>;
}

/** A model's first network has its name, and any other also that of the folder in which it is saved. */
const nameOf = (model: string, network: number): string => (network ? `${model}/network-${network}` : model);

export async function openTrainingLog(
  db: Database,
  engine: Engine,
  keepsExamples: boolean,
): Promise<TrainingLog> {
  const pending: Training[] = [];
  let count = 0;
  await db.run(`
    CREATE TABLE trained (training INTEGER, fit INTEGER, model VARCHAR, loss_function VARCHAR, losses FLOAT[]);
    CREATE TABLE examples (training INTEGER, example INTEGER, cutoff INTEGER, inputs FLOAT[], targets FLOAT[]);
    CREATE TABLE starts (
      training INTEGER, steps INTEGER, features INTEGER, units INTEGER, outputs INTEGER, learning_rate DOUBLE,
      batch_size INTEGER, first_weights FLOAT[][], first_orders INTEGER[][]
    )`);
  return {
    engine: {
      ...engine,
      train(start, examples, plan) {
        const losses: number[] = [];
        pending.push({ start, examples, plan, losses });
        const onEpoch: TrainingPlan["onEpoch"] = (epoch, loss, network) => {
          losses.push(loss);
          return plan.onEpoch?.(epoch, loss, network);
        };
        return engine.train(start, examples, { ...plan, onEpoch });
      },
    },
    async save(fit, model) {
      for (const [network, training] of pending.splice(0).entries()) {
        const { plan, losses } = training;
        await appendRows(db, "trained", [[count, fit, nameOf(model, network), plan.loss, listValue(losses)]]);
        if (keepsExamples) await saveExamples(db, count, training);
        count++;
      }
    },
  };
}

async function saveExamples(
  db: Database,
  number: number,
  { start, examples, plan }: Training,
): Promise<void> {
  const { steps, inputs, units, outputs } = start.shape;
  const cutoffs = examples.cutoffs!;
  const nextOrder = epochOrders(cutoffs.length, plan.seed);
  const weights = listValue(start.weights.map((each) => listValue([...each])));
  const orders = listValue(plan.learningRates.slice(0, FIRST_EPOCHS).map(() => listValue([...nextOrder()])));
  await appendRows(db, "starts", [
    [number, steps, inputs, units, outputs, plan.learningRates[0]!, plan.batchSize, weights, orders],
  ]);
  await appendColumns(db, "examples", [
    cutoffs.map(() => number),
    cutoffs.map((_, index) => index),
    cutoffs,
    examples.inputs,
    examples.targets,
  ]);
}
