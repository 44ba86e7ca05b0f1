import { type History, observed } from "./history.js";
import type { Engine, Network } from "./network/network.js";

export interface Epoch {
  loss: number;
  validationLoss: number;
  seconds: number;
}

/** What a fit learned, as plain data. */
export interface Learned<State = unknown> {
  state: State;
  networks: Network[];
  /** How a training with early stopping went. It is not saved. */
  epochs?: Epoch[];
}

/** By default of one series: it gives the values of the `horizon` buckets that follow a history. */
export interface Predictor<Given extends unknown[] = [History], Forecast = Float64Array> {
  learned: Learned;
  predict(...given: Given): Forecast;
}

/** Every model has this shape. A local one is fitted to a history, and a global one to a panel. */
export interface Forecaster<
  Fitted extends unknown[] = [History],
  Given extends unknown[] = [History],
  Forecast = Float64Array,
> {
  fit(...fitted: Fitted): Predictor<Given, Forecast>;
  /** The predictor that an earlier fit returned, from what it learned. */
  restore(learned: Learned): Predictor<Given, Forecast>;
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
export type GlobalModel = Forecaster<
  [panel: { history: History; seasons: number[] }[], horizon: number],
  [History, ModelContext]
>;

/** Joins a way to learn and a way to predict into a forecaster. */
export function defineForecaster<
  State,
  Fitted extends unknown[] = [History],
  Given extends unknown[] = [History],
  Forecast = Float64Array,
>(
  learn: (...fitted: Fitted) => Learned<State>,
  predict: (learned: Learned<State>, ...given: Given) => Forecast,
): Forecaster<Fitted, Given, Forecast> {
  const restore = (learned: Learned): Predictor<Given, Forecast> => ({
    learned,
    predict: (...given) => predict(learned as Learned<State>, ...given),
  });
  return { fit: (...fitted) => restore(learn(...fitted)), restore };
}

/** Fails a fit that has too few known values to work with. `advice` names the setting that lowers the need. */
export function requireHistory({ values }: History, needed: number, advice = ""): void {
  const found = observed(values).length;
  if (found < needed)
    throw new Error(`too short: it has ${found} values and needs ${needed}${advice && `; ${advice}`}`);
}
