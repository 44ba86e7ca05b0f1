import { type ColumnDescription, SERIES, SHARE, type TableDescription, UTC } from "../tables/description.js";

const unique_id: ColumnDescription = ["", "The series."];
const model: ColumnDescription = ["", "`auto` is the one to act on."];
const network: ColumnDescription = [
  "",
  "The model. Its further networks are named as they are saved, such as `igru_sd/network-1` for the far steps.",
];
const fold: ColumnDescription = ["", "`validation`, `backtest` or `final`."];
const step: ColumnDescription = ["buckets", "How far after the cutoff."];
const cutoff: ColumnDescription = [
  UTC,
  "The last bucket that the model saw. For days summed from hours, the day of the last hour.",
];
const ds: ColumnDescription = [UTC, "The start of the bucket."];
const n: ColumnDescription = ["", "How many forecasts had an actual."];
const input_end: ColumnDescription = [UTC, "The run's latest cutoff, which names it."];
const part_of: ColumnDescription = ["", "The series that this one is a class of."];
const grain: ColumnDescription = ["", "The name of its spacing, such as `hourly`."];
const level: ColumnDescription = [SERIES, "What to provision: `auto`'s quantile at `capacity.quantile`."];
const short_share: ColumnDescription = [SHARE, "Of buckets whose demand exceeded the level."];
const mae: ColumnDescription = [SERIES, "Mean absolute error."];
const mape: ColumnDescription = ["%", "The mean of each error over its actual, but for actuals of 0."];
const wape: ColumnDescription = ["%", "All errors over all actuals."];
const covered: ColumnDescription = [SHARE, "Of actuals at or below that quantile."];
const errorQuantile: ColumnDescription = [
  "",
  "That quantile of the errors, as a multiple of the forecast's size plus `typical`.",
];

const FORECAST = {
  unique_id,
  model,
  cutoff,
  ds,
  step,
  yhat: [SERIES, "The forecast. `auto`'s is a median."],
  q10: [SERIES, "Its 10% quantile. Null without earlier errors to calibrate on."],
  q50: [SERIES, "Its median."],
  q90: [SERIES, "Its 90% quantile."],
  q95: [SERIES, "Its 95% quantile."],
} as const;
const mean: ColumnDescription = [
  SERIES,
  "The expected value, which adds up over hours and groups. Null where the quantiles are.",
];
const crps: ColumnDescription = [
  SERIES,
  "The continuous ranked probability score: twice the pinball loss, averaged over nine deciles.",
];
const is_backed: ColumnDescription = [
  "",
  "The series has enough errors of its own to back the quantile: from 19 buckets for 0.95.",
];
const LONG_TERM = {
  unique_id,
  period: ["", "`day`, or `week` from Monday."],
  cutoff: [UTC, "The start of the last whole local day that it saw."],
  ds: [UTC, "The period's start."],
  days_ahead: ["days", "From the cutoff to the period's last day."],
  mean: [SERIES, "The expected mean of the period's buckets."],
  q10: [SERIES, "Its 10% quantile."],
  q90: [SERIES, "Its 90% quantile."],
  q95: [SERIES, "Its 95% quantile."],
} as const;
const VERSUS = {
  vs_naive: ["", "`mae` over the last value's. Under 1 beats it."],
  vs_seasonal_naive: ["", "`mae` over that of the value a cycle before."],
} as const;
const RECORD = {
  short_share,
  shortfall: ["share of demand", "Demand above the level, in the backtest."],
  slack: ["share of demand", "Level above demand, in the backtest."],
} as const;
const RULE_RECORD = {
  rule_short_share: [SHARE, "The same for the autoscaler's rule."],
  rule_shortfall: ["share of demand", "The same for the rule."],
  rule_slack: ["share of demand", "The same for the rule."],
} as const;

const IDENTITY = {
  resource: ["", "`cpu`, `memory`, `gpu` or `nodes`. Null in a user's own series."],
  class: ["", "`straggler` or `non_straggler` in a part of a series, and otherwise null."],
  measure: ["", "`held`, `queued`, `requested`, or for a fleet `used`. Null in a user's own series."],
  group_by: ["", "`all`, or the column that load is grouped by."],
  group_name: ["", "Its value, `all`, or `(others)` for the smaller groups together."],
} as const;

export const FORECAST_TABLES: Record<string, TableDescription> = {
  series: {
    grain: "series, bucket and revision of its value",
    time: "ds",
    columns: {
      unique_id: [
        "",
        "Of load, such as `cpu_held_hourly` and `gpu_queued_daily/partition=big`. Of requests, such as `cpu_hourly/straggler`. Or the user's own.",
      ],
      ds,
      as_of: [UTC, "The value holds from the end of this bucket on, until the next revision."],
      y: [SERIES, "Null in a gap or an incomplete bucket."],
      grain,
      part_of,
      duplicates: ["rows", "Further ones that were averaged into the bucket."],
      ...IDENTITY,
    },
  },
  series_index: {
    grain: "series",
    time: "last_ds",
    columns: {
      unique_id,
      part_of,
      grain,
      trained_grain: ["", "The grain whose models forecast it."],
      step_s: ["s", "The length of a bucket."],
      seasons: ["buckets", "The calendar's cycles that its step allows. `cycles` has those that it shows."],
      first_ds: [UTC, "Its first bucket with a value."],
      last_ds: [UTC, "Its last."],
      first_position: ["buckets", "The first one's place among those of its grain."],
      last_position: ["buckets", "The last one's."],
      observed: ["buckets", "With a value."],
      gaps: ["buckets", "Without one, between those."],
      duplicates: ["rows", "That shared a bucket with another."],
      ...IDENTITY,
      trained_id: ["", "The series whose models forecast it: itself, or its hours."],
    },
  },
  forecasts: {
    grain: "series, model and step",
    time: "cutoff",
    columns: {
      ...FORECAST,
      mean,
      is_backed: ["", "The series has enough errors of its own to back `q95`: from 19 buckets."],
    },
  },
  long_term: {
    grain: "series and day or week ahead, of what is held or of a user's own",
    time: "cutoff",
    columns: {
      ...LONG_TERM,
      is_backtested: ["", "Three cutoffs of `long_term_backtests` reached as far ahead."],
    },
  },
  long_term_backtests: {
    grain: "series, earlier cutoff and day or week",
    time: "ds",
    columns: {
      ...LONG_TERM,
      naive: [SERIES, "The mean of the seven days up to the cutoff."],
      y: [SERIES, "The period's actual mean."],
    },
  },
  cycles: {
    grain: "series and cycle",
    columns: {
      unique_id,
      buckets: ["buckets", "The cycle's length."],
      length_s: ["s", "The same."],
      strength: [
        SHARE,
        "Of the variance within a cycle that the other cycles predict, once stronger ones are taken out. Null if given.",
      ],
      is_given: ["", "`forecast.cycles` gives it."],
    },
  },
  events: {
    grain: "holiday, or event of `forecast.events`",
    columns: {
      name: ["", "What it is called."],
      starts_at: [UTC, "Its start."],
      ends_at: [UTC, "Its end, which is left out."],
      unique_id: ["", "The series that it affects. Null for all."],
      factor: ["", "What it multiplies a forecast by. Null if that is to be learned."],
      is_holiday: ["", "It comes from `forecast.holidays`."],
    },
  },
  capacity: {
    grain: "step of a series of what is held, or of a user's own",
    time: "cutoff",
    columns: {
      unique_id,
      cutoff,
      ds,
      step,
      quantile: [SHARE, "Of buckets that the level is meant to cover."],
      level,
      ...RECORD,
      rule_level: [SERIES, "What an autoscaler's rule would provision: the trailing p90 plus a margin."],
      ...RULE_RECORD,
      is_backed,
    },
  },
  capacity_scores: { grain: "series", columns: { unique_id, ...RECORD, ...RULE_RECORD } },
  backtests: {
    grain: "series, model, cutoff and step",
    time: "ds",
    columns: {
      ...FORECAST,
      y: [SERIES, "The actual, with the final labels. Null in a gap, and during the user's events."],
      mean,
    },
  },
  scores: {
    grain: "series, model and step of the backtest",
    columns: {
      unique_id,
      model,
      step,
      n,
      n_zero: ["", "How many of those actuals were 0."],
      mae,
      mse: [`${SERIES}, squared`, "Mean squared error."],
      mape,
      wape,
      mase: ["", "`mae` over the seasonal naive's in training. Null where that is 0."],
      quantile_loss: [SERIES, "The pinball loss, averaged over the four quantiles."],
      coverage_q10: covered,
      coverage_q50: covered,
      coverage_q90: covered,
      coverage_q95: covered,
      crps,
    },
  },
  leaderboard: {
    grain: "series and model, over all steps of the backtest",
    columns: {
      unique_id,
      model,
      n,
      mae,
      mape,
      wape,
      ...VERSUS,
      coverage_q90: covered,
      crps,
      vs_auto: ["", "`mae` over `auto`'s."],
      is_outside: ["", "It comes from `forecast.outside`, and is compared on the rows that it has."],
    },
  },
  forecast_history: {
    grain: "earlier run, series, model and step",
    time: "input_end",
    columns: {
      input_end,
      ...FORECAST,
      level: [SERIES, "`auto`'s level in `capacity`, for the series that have one."],
      y: [SERIES, "The actual, with today's labels while the input has it. Null until it arrives."],
    },
  },
  history_scores: {
    grain: "earlier run, series and model with an actual",
    time: "input_end",
    columns: { input_end, unique_id, model, n, mae, wape, ...VERSUS, coverage_q90: covered, short_share },
  },
  models: {
    grain: "series, model and fold",
    time: "cutoff",
    columns: {
      unique_id,
      model,
      fold,
      cutoff: [UTC, "The last bucket that it was trained on."],
      engine: ["", "What trained its networks."],
      path: ["", "Where the final fold's model is saved, in the output folder."],
      failure: ["", "Why it could not be trained."],
    },
  },
  training_epochs: {
    grain: "network and epoch",
    columns: {
      unique_id,
      model: network,
      fold,
      epoch: ["", "From 1."],
      loss: ["scaled values", "The mean over the known targets, each taken before its batch's step."],
      loss_function: ["", "The error that it is the mean of: `squared` or `absolute`."],
    },
  },
  training_windows: {
    grain: "example that one of IGRU-SD's networks trained on",
    time: "cutoff",
    columns: {
      unique_id,
      model: network,
      fold,
      cutoff: [UTC, "The window's last bucket."],
      inputs: [
        "scaled values",
        "For each bucket of the window in turn: its value as it stood at the cutoff, then a sine and a cosine for each cycle.",
      ],
      targets: ["scaled values", "The buckets that follow. NaN is unknown, and stays out of the loss."],
      example: ["", "Its number among the network's, from 0."],
    },
  },
  weights: {
    grain: "series, fold, step and member of `auto`",
    columns: {
      unique_id,
      fold,
      step,
      model: ["", "The member."],
      weight: [SHARE, "Its part in `auto`, at the fold's first cutoff."],
    },
  },
  error_quantiles: {
    grain: "series, model, fold and band of steps",
    columns: {
      unique_id,
      model,
      fold,
      from_step: ["buckets", "The band's first step."],
      buckets: ["buckets", "How many the errors are from."],
      typical: [SERIES, "The mean size of the series' values."],
      e10: errorQuantile,
      e50: errorQuantile,
      e90: errorQuantile,
      e95: errorQuantile,
      capacity_quantile: [SHARE, "The setting `capacity.quantile`."],
      e_capacity: errorQuantile,
      e_mean: ["", "How far the mean lies above the forecast, in the same measure."],
    },
  },
  skipped: {
    grain: "series, model or fold that is missing",
    columns: { unique_id, model: ["", "Null for the whole series."], fold, reason: ["", "Why."] },
  },
  comparison: {
    grain: "series, way to look ahead, model and kind of labels in IGRU-SD's comparison",
    columns: {
      unique_id,
      ahead: ["", "`one step` or `whole span`."],
      model: ["", "The model."],
      labels: ["", "`as of`, `hindsight`, or null for a model that is not split."],
      repeats: ["", "How many seeds it was trained with."],
      n,
      mape_mean: ["%", "MAPE, as the mean over the seeds."],
      mape_sd: ["%", "Its standard deviation."],
      mape_min: ["%", "The best seed's."],
      mape_max: ["%", "The worst seed's."],
      wape_mean: ["%", "WAPE, as the mean over the seeds."],
      wape_sd: ["%", "Its standard deviation."],
    },
  },
};
