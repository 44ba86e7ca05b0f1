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
  /** The short and the long cycle to build on, in buckets, either of which may be missing: [24, 168] for days and weeks of hours. */
  seasons: number[];
  /** All that were found in the series, strongest first. */
  cycles?: number[];
  seed: number;
  engine: Engine;
}

export type NetworkSettings = {
  window: number;
  /** Buckets predicted at once. */
  outputs: number;
  units: number;
  epochs: number;
  learning_rate: number;
  batch_size: number;
  /** Adds the time of day and of week to each input. */
  calendar: boolean;
  /** Unless it is false, a horizon past `outputs` feeds the predictions back in. */
  feedback?: boolean;
};

/** A model that is fitted to one series. */
export type LocalModel = (context: ModelContext, network: NetworkSettings) => Forecaster;

/** A model that learns from many series at once, and then forecasts any series of their kind. */
export interface GlobalModel<State = unknown> {
  /** Returns plain data. */
  learn(panel: { history: History; seasons: number[] }[], horizon: number): State;
  predict(state: State, history: History, context: ModelContext): Float64Array;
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
