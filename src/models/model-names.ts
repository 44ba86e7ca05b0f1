/** Every model that is trained on one series. `auto` combines some of them. */
export const MODEL_NAMES = [
  "igru_sd",
  "gru",
  "lstm",
  "rnn",
  "ann",
  "robust_gru",
  "linear",
  "analog",
  "trees",
  "esn",
  "ar",
  "arima",
  "naive",
  "seasonal_naive",
] as const;

export type ModelName = (typeof MODEL_NAMES)[number];

/** These learn the straggler and non-straggler parts separately, where a series has them. */
export const SPLIT_MODELS: ModelName[] = ["igru_sd", "robust_gru"];

/** These take their shape from the `network` settings. */
export const MIN_MAX_MODELS: ModelName[] = ["igru_sd", "gru", "lstm", "rnn", "ann"];

/** These train on an engine. */
export const NETWORK_MODELS: ModelName[] = [...MIN_MAX_MODELS, "robust_gru"];

/** These give another result for another seed. */
export const SEEDED_MODELS: ModelName[] = [...NETWORK_MODELS, "esn"];

/** These aim at the median, and the others at the mean. */
export const MEDIAN_MODELS: ModelName[] = ["robust_gru", "linear", "analog", "trees"];
