/** They are always scored, and `auto` is measured against the best of them. */
export const BASELINES = ["naive", "mean", "ridge"] as const;
/** The paper's. */
export const RIVALS = ["gru", "lstm", "rnn", "ann", "esn", "ar", "linear"] as const;

/** The top-sparse auto-encoder (L-PAW, Algorithm 1). */
export type TsaSettings = {
  /** `fleet` encodes all machines at one time, and `window` one machine's last `window` buckets. */
  input: "fleet" | "window";
  window: number;
  /** The units that stay active. */
  k: number;
  /** Hidden units per active one. */
  widening: number;
  /** False gives the plain sparse auto-encoder, which keeps every unit. */
  top_sparse: boolean;
  /** The mean activation to aim for, and the weight of its penalty. */
  rho: number;
  beta: number;
  weight_decay: number;
  epochs: number;
};

/** The recurrent predictor (L-PAW, Algorithm 2). */
export type LpawSettings = {
  /** Where backpropagation is truncated. */
  steps: number;
  /** Training windows start this many buckets apart. */
  stride: number;
  units: number;
  batch_size: number;
  epochs: number;
  learning_rate: number;
  /** From epoch `decay_after` on, the rate is multiplied by `decay` every `decay_every` epochs. */
  decay: number;
  decay_after: number;
  decay_every: number;
  /** Epochs without a better validation loss before training stops. */
  patience: number;
};

/** Where the paper's own choices stand in for ours. docs/l-paw.md lists them. */
export type PaperChoices = {
  /** With the paper's random split, the cutoffs that are kept for the test. Other windows train, whenever they lie. */
  heldOut?: Set<number>;
};

export const TSA_DEFAULTS: TsaSettings = {
  input: "fleet",
  window: 32,
  k: 128,
  widening: 2,
  top_sparse: true,
  rho: 0.5,
  beta: 0.01,
  weight_decay: 1e-4,
  epochs: 20,
};

export const LPAW_DEFAULTS: LpawSettings = {
  steps: 32,
  stride: 8,
  units: 128,
  batch_size: 128,
  epochs: 100,
  learning_rate: 0.03,
  decay: 0.5,
  decay_after: 40,
  decay_every: 20,
  patience: 10,
};
