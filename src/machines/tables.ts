import { type ColumnDescription, SHARE, type TableDescription, USAGE, UTC } from "../tables/description.js";

const SQUARED = `${USAGE}, squared`;
const machine_id: ColumnDescription = ["", "The machine, as text."];
const model: ColumnDescription = ["", "`auto` is the one to act on."];
const metric: ColumnDescription = ["", "`cpu`, `memory` or `disk`."];
const horizon_s: ColumnDescription = ["s", "How far ahead."];
const fold: ColumnDescription = ["", "`test` or `final`."];
const k: ColumnDescription = ["", "The auto-encoder's active units."];
const cutoff: ColumnDescription = [UTC, "The last bucket that the model saw."];
const ds: ColumnDescription = [UTC, "The start of the bucket."];
const bucket_start = ds;
const yhat: ColumnDescription = [USAGE, "The forecast."];
const upper: ColumnDescription = [USAGE, "Its upper quantile, for `auto`."];
const mse: ColumnDescription = [SQUARED, "Mean squared error."];
const n: ColumnDescription = ["", "How many observed values it is over."];
const upper_coverage: ColumnDescription = [SHARE, "Of actuals at or below `auto`'s upper quantile."];
const input_end: ColumnDescription = [UTC, "The run's latest cutoff, which names it."];
const epoch: ColumnDescription = ["", "From 1."];
const seconds: ColumnDescription = ["s", "The epoch's time."];
const reading: ColumnDescription = [USAGE, "Null without a valid value."];
const percentile: ColumnDescription = [SQUARED, "That percentile of the machines' own MSE."];

export const MACHINE_TABLES: Record<string, TableDescription> = {
  machine_usage: {
    grain: "machine and bucket with any reading",
    time: "bucket_start",
    columns: { machine_id, bucket_start, cpu: reading, memory: reading, disk: reading },
  },
  machine_forecasts: {
    grain: "model, metric, machine and horizon",
    time: "cutoff",
    columns: {
      model,
      metric,
      machine_id,
      cutoff,
      horizon_s,
      ds,
      yhat,
      quantile: [SHARE, "That of `upper`."],
      upper,
    },
  },
  machine_models: {
    grain: "saved model, metric and batch of machines",
    time: "trained_through",
    columns: {
      model: ["", "`auto` or `lpaw`."],
      metric,
      batch: ["", "From 0."],
      machines: ["", "How many it was trained on."],
      trained_through: [UTC, "The last bucket that it saw."],
      path: ["", "Its folder, within the output folder."],
      digest: ["", "Changes when the model does."],
    },
  },
  machine_scores: {
    grain: "model, metric, horizon and machine, on the test span",
    columns: { model, metric, horizon_s, machine_id, mse, n, upper_coverage },
  },
  machine_leaderboard: {
    grain: "metric, horizon and model, pooled over machines",
    columns: {
      metric,
      horizon_s,
      model,
      mse,
      vs_naive: ["", "`mse` over the last value's. Under 1 beats it."],
      mse_p10: percentile,
      mse_p50: percentile,
      mse_p90: percentile,
      upper_coverage,
      machines: ["", "How many were scored."],
      epochs: ["", "How many it trained for."],
      epoch_s: ["s", "Their mean time."],
      vs_baseline: ["", "`mse` over the best of `naive`, `mean` and `ridge`."],
      is_hindsight: ["", "It trained on windows from all of the input, so it is no forecast."],
    },
  },
  machine_examples: {
    grain: "metric, model, horizon and bucket of the test span, for two machines that vary",
    time: "ds",
    columns: {
      metric,
      machine_id,
      model: ["", "`auto`, `lpaw`, or `tsa` for the auto-encoder's reconstruction."],
      k,
      horizon_s: ["s", "How far ahead. 0 for `tsa`."],
      ds,
      yhat,
      y: [USAGE, "The actual."],
    },
  },
  machine_forecast_history: {
    grain: "earlier run, model, metric, machine and horizon",
    time: "input_end",
    columns: {
      input_end,
      model,
      metric,
      machine_id,
      cutoff,
      horizon_s,
      ds,
      yhat,
      upper,
      y: [USAGE, "The actual. Null until it arrives."],
    },
  },
  machine_history_scores: {
    grain: "earlier run, metric, horizon and model with an actual",
    time: "input_end",
    columns: { input_end, metric, horizon_s, model, n, mse, upper_coverage },
  },
  machine_epochs: {
    grain: "model, metric, fold and epoch",
    columns: {
      model,
      metric,
      fold,
      epoch,
      loss: ["scaled", "On the training span."],
      validation_loss: ["scaled", "On the validation span."],
      seconds,
      engine: ["", "What trained it."],
    },
  },
  machine_skipped: {
    grain: "metric, fold and horizon that is not forecast",
    columns: { metric, fold, horizon_s, reason: ["", "Why."] },
  },
  tsa_costs: {
    grain: "metric, size of the auto-encoder and epoch",
    columns: {
      metric,
      k,
      epoch,
      cost: ["scaled", "What it minimises."],
      reconstruction: [SQUARED, "Its MSE on the training span."],
      seconds,
    },
  },
  tsa_reconstruction: {
    grain: "metric, size of the auto-encoder and machine, on the test span",
    columns: { metric, k, machine_id, mse, n },
  },
  tsa_codes: {
    grain: "metric and bucket, and in window mode machine, up to a metric's latest 4 million numbers",
    time: "bucket_start",
    columns: {
      metric,
      bucket_start,
      machine_id: ["", "Null in fleet mode."],
      code: ["", "A list of `k` numbers."],
    },
  },
};
