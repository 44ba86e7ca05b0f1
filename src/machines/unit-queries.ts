// The SQL of the units that train and apply a fleet's models, in the order in which each part of it runs.

import { queriesIn } from "../tables/query.js";

const sql = queriesIn("machines");
const forecast = queriesIn("forecast");

export const TRAINING = {
  views: [sql.temporary("training/unit_machines"), sql.macros("views")],
  fold: [sql.read("training/read_fold")],
  scoring: [
    forecast.macros("scores/plain_total"),
    forecast.macros("scores/macros"),
    sql.temporary("training/example_machines"),
  ],
  scores: ["unit_scores", "unit_examples"].map((name) => sql.table(`training/${name}`)),
  results: ["unit_epochs", "unit_codes", "trained_days", "trained_machines", "machine_models"].map((name) =>
    sql.table(`training/${name}`),
  ),
};

export const APPLYING = {
  views: [
    sql.temporary("forecasts/served_machines"),
    sql.temporary("forecasts/unit_machines"),
    sql.macros("views"),
  ],
  results: [sql.table("forecasts/machine_forecasts")],
};
