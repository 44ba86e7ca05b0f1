import { autoregression } from "./ar.js";
import { seasonalArima } from "./arima/arima.js";
import { echoStateNetwork } from "./esn.js";
import type { Forecaster, ModelContext, Predictor } from "./forecaster.js";
import { minMaxNetwork, type NetworkSettings } from "./min-max-network.js";
import type { ModelName } from "./model-names.js";
import { naive, seasonalNaive } from "./naive.js";
import { robustAnalog } from "./robust/analog.js";
import { robustGru } from "./robust/gru.js";
import { robustLinear } from "./robust/linear.js";
import { boostedTrees } from "./trees/trees.js";

const FACTORIES: Record<ModelName, (context: ModelContext, network: NetworkSettings) => Forecaster> = {
  igru_sd: (context, network) => minMaxNetwork("gru", network, context),
  gru: (context, network) => minMaxNetwork("gru", network, context),
  lstm: (context, network) => minMaxNetwork("lstm", network, context),
  rnn: (context, network) => minMaxNetwork("rnn", network, context),
  ann: (context, network) => minMaxNetwork("dense", network, context),
  robust_gru: robustGru,
  linear: robustLinear,
  analog: robustAnalog,
  trees: boostedTrees,
  esn: echoStateNetwork,
  ar: autoregression,
  arima: seasonalArima,
  naive,
  seasonal_naive: seasonalNaive,
};

/** A model by name. Its forecasts are finite or it throws, and never negative for a series that never was. */
export function createForecaster(
  name: ModelName,
  context: ModelContext,
  network: NetworkSettings,
): Forecaster {
  const forecaster = FACTORIES[name](context, network);
  return {
    fit: (history) => guarded(forecaster.fit(history)),
    restore: (learned) => guarded(forecaster.restore(learned)),
  };
}

function guarded(predictor: Predictor): Predictor {
  return {
    learned: predictor.learned,
    predict(history) {
      const forecast = predictor.predict(history);
      if (!forecast.every(Number.isFinite)) throw new Error("its forecast is not a finite number");
      return history.values.some((value) => value < 0)
        ? forecast
        : forecast.map((value) => Math.max(value, 0));
    },
  };
}
