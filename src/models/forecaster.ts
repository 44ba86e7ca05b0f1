import { type History, observed } from "./history.js";
import type { Engine, Network } from "./network/network.js";

/** What a fit learned, as plain data. */
export interface Learned<State = unknown> {
  state: State;
  networks: Network[];
}

export interface Predictor {
  learned: Learned;
  /** The values of the `horizon` buckets that follow `history`. */
  predict(history: History): Float64Array;
}

export interface Forecaster {
  fit(history: History): Predictor;
  /** The predictor that an earlier fit returned, from what it learned. */
  restore(learned: Learned): Predictor;
}

export interface ModelContext {
  horizon: number;
  /** The cycles that data of this step may have, in buckets, shortest first: [24, 168] for hours, [7] for days. */
  seasons: number[];
  seed: number;
  engine: Engine;
}

/** Joins a way to learn and a way to predict into a forecaster. */
export function defineForecaster<State>(
  learn: (history: History) => Learned<State>,
  predict: (learned: Learned<State>, history: History) => Float64Array,
): Forecaster {
  const restore = (learned: Learned): Predictor => ({
    learned,
    predict: (history) => predict(learned as Learned<State>, history),
  });
  return { fit: (history) => restore(learn(history)), restore };
}

/** Fails a fit that has too few known values to work with. `advice` names the setting that lowers the need. */
export function requireHistory({ values }: History, needed: number, advice = ""): void {
  const found = observed(values).length;
  if (found < needed)
    throw new Error(`too short: it has ${found} values and needs ${needed}${advice && `; ${advice}`}`);
}
