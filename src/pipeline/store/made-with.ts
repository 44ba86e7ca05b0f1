// The settings that stored forecasts and actuals depend on, by which the history tables choose among them.

import { isDeepStrictEqual } from "node:util";
import { type Settings, settingsSchema } from "../settings.js";

export type SettingsOf = (settings: Settings) => object;

function inputOf({ source: { path, synthetic, max_reject_share, ...source }, time_zone }: Settings): object {
  return { source, time_zone };
}

export const seriesActuals: SettingsOf = (settings) => ({
  ...inputOf(settings),
  labels: settings.labels,
  requests: { first_only: settings.requests.first_only },
});

export const seriesForecasts: SettingsOf = (settings) => {
  const { forecast, network, backtest, capacity } = settings;
  return { ...seriesActuals(settings), forecast, network, backtest, capacity };
};

export const machineActuals: SettingsOf = (settings) => ({
  ...inputOf(settings),
  machines: { bucket_s: settings.machines.bucket_s },
});

export const machineForecasts: SettingsOf = (settings) => {
  const { hot, idle, ...machines } = settings.machines;
  const { forecast, tsa, lpaw } = settings;
  return {
    ...inputOf(settings),
    machines,
    forecast: { seed: forecast.seed, engine: forecast.engine },
    tsa,
    lpaw,
  };
};

/** Tells whether stored settings are today's. Those that an older release did not have count as their defaults. */
export function sameAs(today: Settings, settingsOf: SettingsOf): (stored: object | null) => boolean {
  const own = settingsOf(today);
  const verdicts = new Map([[JSON.stringify(own), true]]);
  return (stored) => {
    const text = JSON.stringify(stored);
    if (!verdicts.has(text)) {
      const { data } = settingsSchema.safeParse(stored);
      verdicts.set(text, data !== undefined && isDeepStrictEqual(settingsOf(data), own));
    }
    return verdicts.get(text)!;
  };
}
