// The settings that stored forecasts and actuals depend on, by which the history tables choose among them.

import { isDeepStrictEqual } from "node:util";
import { type ForecastHistory, type MadeWith, SERIES_HISTORY } from "../forecast/history-stages.js";
import { MACHINE_HISTORY } from "../machines/machine-stages.js";
import { type Settings, settingsSchema } from "./settings.js";

type SettingsOf = (settings: Settings) => object;

export const HISTORIES = [SERIES_HISTORY, MACHINE_HISTORY];

function inputOf({ source: { path, synthetic, max_reject_share, ...source }, time_zone }: Settings): object {
  return { source, time_zone };
}

const seriesActuals: SettingsOf = (settings) => ({
  ...inputOf(settings),
  labels: settings.labels,
  requests: { first_only: settings.requests.first_only },
});

const seriesForecasts: SettingsOf = (settings) => {
  const { load, network, backtest } = settings;
  const { outside, days_ahead, quantiles, events, ...forecast } = settings.forecast;
  const { installed, full, ...capacity } = settings.capacity;
  return { ...seriesActuals(settings), load, forecast, network, backtest, capacity };
};

const machineActuals: SettingsOf = (settings) => ({
  ...inputOf(settings),
  machines: { bucket_s: settings.machines.bucket_s },
});

const machineForecasts: SettingsOf = (settings) => {
  const { bucket_s, ids, sample, metrics, horizons_s, batch, quantile } = settings.machines;
  const machines = { bucket_s, ids, sample, metrics, horizons_s, batch, quantile };
  const { forecast, tsa, lpaw } = settings;
  return {
    ...inputOf(settings),
    machines,
    forecast: { seed: forecast.seed, engine: forecast.engine },
    tsa,
    lpaw,
  };
};

export function madeWith(
  history: ForecastHistory,
  today: Settings,
): Record<"forecasts" | "actuals", MadeWith> {
  const isSeries = history === SERIES_HISTORY;
  return {
    forecasts: compared(today, isSeries ? seriesForecasts : machineForecasts),
    actuals: compared(today, isSeries ? seriesActuals : machineActuals),
  };
}

/** Stored settings that an older release did not have count as their defaults. */
function compared(today: Settings, settingsOf: SettingsOf): MadeWith {
  const own = settingsOf(today);
  const verdicts = new Map([[JSON.stringify(own), true]]);
  const isTodays = (stored: object | null): boolean => {
    const text = JSON.stringify(stored);
    if (!verdicts.has(text)) {
      const { data } = settingsSchema.safeParse(stored);
      verdicts.set(text, data !== undefined && isDeepStrictEqual(settingsOf(data), own));
    }
    return verdicts.get(text)!;
  };
  return { settings: own, isTodays };
}
