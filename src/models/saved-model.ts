import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { NetworkSettings, Predictor } from "./forecaster.js";
import { type Extras, loadModel } from "./load-model.js";
import { loadEngine } from "./network/load-engine.js";
import type { EngineName } from "./network/network.js";
import { loadPredictor } from "./predictor-files.js";

/** What training writes beside a model of a series: all that it takes to make it again. */
export interface About {
  unique_id: string;
  model: string;
  step_s: number;
  /** The last bucket that it was trained on, in seconds since 1970. */
  last_s: number;
  seasons: number[];
  cycles?: number[];
  time_zone: string;
  forecast: { horizon: number; seed: number; engine: EngineName };
  network: NetworkSettings | null;
  /** Their names. */
  regressors?: string[];
  /** The file, relative to the model's folder, with what a global model learned from all series. */
  pooled?: string;
}

export interface SavedModel {
  about: About;
  restore(known: Pick<Extras, "events" | "regressors">): Predictor;
}

export async function openModel(folder: string, engine: EngineName = "fused"): Promise<SavedModel> {
  const { about, learned } = await loadPredictor<About>(folder);
  const { model, forecast, seasons, cycles, network } = about;
  const context = { ...forecast, seasons, cycles, engine: await loadEngine(engine) };
  const pooled = about.pooled
    ? { state: JSON.parse(await readFile(join(folder, about.pooled), "utf8")) }
    : undefined;
  const make = await loadModel(model);
  return {
    about,
    restore: ({ events, regressors }) =>
      make(context, { network, pooled, events, regressors }).restore(learned),
  };
}
