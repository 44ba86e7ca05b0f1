import { TracecastError } from "../errors.js";
import { createForecaster } from "./catalogue.js";
import { plainHistory } from "./history.js";
import type { NetworkSettings } from "./min-max-network.js";
import type { ModelName } from "./model-names.js";
import { loadEngine } from "./network/load-engine.js";
import { loadPredictor } from "./predictor-files.js";

/** What training wrote beside the model. */
interface About {
  unique_id: string;
  model: ModelName;
  step_s: number;
  seasons: number[];
  time_zone: string;
  forecast: { horizon: number; seed: number };
  network: NetworkSettings | null;
}

export interface SavedPredictor {
  uniqueId: string;
  model: string;
  /** The length of a bucket. */
  stepS: number;
  /** How many buckets `predict` returns. */
  horizon: number;
  /** `values` are consecutive buckets, with null for a gap, and the last begins at `lastStart`. Returns those that follow. */
  predict(values: ArrayLike<number | null>, lastStart: Date): number[];
}

const WEEK_H = 168;
const DAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];

/** The model that a run saved in this folder. */
export async function openPredictor(folder: string): Promise<SavedPredictor> {
  const { about, learned } = await loadPredictor<About>(folder);
  const { unique_id, model, step_s, seasons, forecast, network } = about;
  const context = { ...forecast, seasons, engine: await loadEngine("fused") };
  const predictor = createForecaster(model, context, network!).restore(learned);
  return {
    uniqueId: unique_id,
    model,
    stepS: step_s,
    horizon: forecast.horizon,
    predict(values, lastStart) {
      const known = Float64Array.from(values, (value) => value ?? Number.NaN);
      if (!known.some(Number.isFinite))
        throw new TracecastError("input", `${model} needs at least one value to forecast from.`);
      const hourOf = calendar(about, lastStart);
      const hours = Float64Array.from({ length: known.length + forecast.horizon }, (_, index) =>
        hourOf(index - known.length + 1),
      );
      return [...predictor.predict(plainHistory(known, hours))];
    },
  };
}

/** The local hour of the week, so many buckets after the last. Buckets of over an hour follow the local clock. */
function calendar({ step_s, time_zone }: About, last: Date): (buckets: number) => number {
  const clock = new Intl.DateTimeFormat("en-US", {
    timeZone: time_zone,
    weekday: "short",
    hour: "numeric",
    minute: "numeric",
    second: "numeric",
    hourCycle: "h23",
  });
  function hourAt(ms: number): number {
    const { weekday, hour, minute, second } = Object.fromEntries(
      clock.formatToParts(ms).map(({ type, value }) => [type, value]),
    );
    return 24 * DAYS.indexOf(weekday!) + Number(hour) + Number(minute) / 60 + Number(second) / 3600;
  }
  if (step_s <= 3600) return (buckets) => hourAt(last.getTime() + buckets * step_s * 1000);
  const lastHour = hourAt(last.getTime());
  return (buckets) => (((lastHour + (buckets * step_s) / 3600) % WEEK_H) + WEEK_H) % WEEK_H;
}
