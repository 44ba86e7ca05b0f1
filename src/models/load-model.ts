import { MODELS } from "./catalogue.js";
import { type EventBucket, withEvents } from "./events.js";
import type { NetworkSettings } from "./forecaster.js";
import {
  defineForecaster,
  type Forecaster,
  type GlobalModel,
  type ModelContext,
  type Predictor,
} from "./forecaster.js";
import { withRegressors } from "./regressors.js";

/** What a model is given beside its context. Positions count from the history's first bucket, and run on through the horizon. */
export interface Extras {
  network?: NetworkSettings | null;
  /** For a global model, what it learned from the panel. Without it, the series is its whole panel. */
  pooled?: { state: unknown };
  events?: EventBucket[];
  regressors?: Float64Array[];
}

/** A model by name. Its forecasts are finite or it throws, and never negative for a series that never was. */
export async function loadModel(
  name: string,
): Promise<(context: ModelContext, extras?: Extras) => Forecaster> {
  const { load, isYardstick } = MODELS[name]!;
  const model = await load();
  return (context, { network, pooled, events = [], regressors = [] } = {}) => {
    const { seasons } = context;
    let forecaster =
      typeof model === "function" ? model(context, network!) : forOneSeries(model, context, pooled);
    if (regressors.length > 0 && !isYardstick) forecaster = withRegressors(forecaster, regressors, seasons);
    if (events.length > 0) forecaster = withEvents(forecaster, events, seasons);
    return {
      fit: (history) => guarded(forecaster.fit(history)),
      restore: (learned) => guarded(forecaster.restore(learned)),
    };
  };
}

function forOneSeries(model: GlobalModel, context: ModelContext, pooled: Extras["pooled"]): Forecaster {
  const { seasons, horizon } = context;
  return defineForecaster(
    (history) =>
      pooled ? { state: null, networks: [] } : model.fit([{ history, seasons }], horizon).learned,
    (learned, history) => model.restore({ ...learned, ...pooled }).predict(history, context),
  );
}

function guarded(predictor: Predictor): Predictor {
  return {
    learned: predictor.learned,
    predict(history) {
      const forecast = predictor.predict(history);
      let isNegative = false;
      for (let step = 0; step < forecast.length; step++) {
        if (!Number.isFinite(forecast[step])) throw new Error("its forecast is not a finite number");
        isNegative ||= forecast[step]! < 0;
      }
      return isNegative && !history.values.some((value) => value < 0)
        ? forecast.map((value) => Math.max(value, 0))
        : forecast;
    },
  };
}
