// Every model of series. Each is loaded when it is needed, so that a run with nothing to train starts quickly.

import type { GlobalModel, LocalModel } from "./forecaster.js";

/** The kinds of series for which `auto` has different members. `fast` is a fleet's total, or any series with `forecast.effort: fast`. */
export type Ensemble = "series" | "fast" | "requests" | "load";

export interface Model {
  load(): Promise<LocalModel | GlobalModel>;
  /** It learns from all series of a grain at once. */
  isGlobal?: boolean;
  /** Where `auto` has it as a member, and its weight there before any evidence, by step and by how many series it learned from. */
  memberOf?: Ensemble[];
  prior?(step: number, panel: number): number;
  /** It takes milliseconds a series, so it shares a unit with others. */
  isCheap?: boolean;
  /** What the others are measured against. It always runs, and takes no regressors. */
  isYardstick?: boolean;
  /** It goes by days and weeks, whatever cycles the series has. */
  keepsCalendar?: boolean;
  /** It learns the straggler and non-straggler parts separately, where a series has them. */
  isSplit?: boolean;
  /** It takes its shape from the `network` settings. */
  takesNetwork?: boolean;
  needsEngine?: boolean;
  /** Another seed gives another result. */
  isSeeded?: boolean;
  /** And not at the mean. */
  aimsAtMedian?: boolean;
}

const paperNetwork = (cell: "gru" | "lstm" | "rnn" | "dense"): Model => ({
  async load() {
    const { minMaxNetwork } = await import("./min-max-network.js");
    return (context, network) => minMaxNetwork(cell, network, context);
  },
  keepsCalendar: true,
  takesNetwork: true,
  needsEngine: true,
  isSeeded: true,
});

const YARDSTICK = { isYardstick: true, isCheap: true, keepsCalendar: true };

export const MODELS: Record<string, Model> = {
  igru_sd: { ...paperNetwork("gru"), isSplit: true },
  gru: paperNetwork("gru"),
  lstm: paperNetwork("lstm"),
  rnn: paperNetwork("rnn"),
  ann: paperNetwork("dense"),
  robust_gru: {
    load: async () => (await import("./robust/gru.js")).robustGru,
    memberOf: ["series", "requests"],
    prior: () => 0.2,
    isSplit: true,
    needsEngine: true,
    isSeeded: true,
    aimsAtMedian: true,
  },
  linear: {
    load: async () => (await import("./robust/linear.js")).robustLinear,
    memberOf: ["series", "requests", "load"],
    prior: () => 0.4,
    aimsAtMedian: true,
  },
  analog: {
    load: async () => (await import("./robust/analog.js")).robustAnalog,
    memberOf: ["series", "requests"],
    prior: () => 0.4,
    aimsAtMedian: true,
  },
  trees: {
    load: async () => (await import("./trees/trees.js")).boostedTrees,
    memberOf: ["load"],
    // What runs at the cutoff says most about the next bucket, and soon no more than the series does.
    prior: (step) => 0.4 + 4 / step ** 2,
    aimsAtMedian: true,
  },
  pooled_trees: {
    load: async () => (await import("./pooled/pooled-trees.js")).pooledTrees,
    isGlobal: true,
    memberOf: ["series", "fast"],
    prior: (_, panel) => 0.08 + panel / (panel + 100),
    isCheap: true,
    aimsAtMedian: true,
  },
  decomposition: {
    load: async () => (await import("./cycles/decomposition.js")).decomposition,
    memberOf: ["series", "fast", "requests"],
    prior: () => 0.2,
    isCheap: true,
  },
  cycle_naive: {
    load: async () => (await import("./naive.js")).cycleNaive,
    memberOf: ["series", "fast", "requests"],
    prior: () => 0.1,
    isCheap: true,
  },
  esn: { load: async () => (await import("./esn.js")).echoStateNetwork, isSeeded: true },
  ar: { load: async () => (await import("./ar.js")).autoregression },
  arima: { load: async () => (await import("./arima/arima.js")).seasonalArima },
  // On a short history, or after a change of level, little beats the last value.
  naive: {
    ...YARDSTICK,
    load: async () => (await import("./naive.js")).naive,
    memberOf: ["series", "fast", "requests", "load"],
    prior: () => 0.15,
  },
  seasonal_naive: { ...YARDSTICK, load: async () => (await import("./naive.js")).seasonalNaive },
};

export const modelsWhere = (holds: (model: Model) => unknown): string[] =>
  Object.keys(MODELS).filter((name) => holds(MODELS[name]!));

export const membersOf = (ensemble: Ensemble): string[] =>
  modelsWhere(({ memberOf }) => memberOf?.includes(ensemble));
