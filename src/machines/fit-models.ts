// Which models a unit trains, and from which cutoffs each is scored.

import { messageOf, TracecastError } from "../errors.js";
import { type AutoState, fleetAuto } from "../models/fleet/auto/auto.js";
import { NARROW_K } from "../models/fleet/auto/encoded-fleet.js";
import { FLEET_MODELS } from "../models/fleet/catalogue.js";
import type { Fleet, FleetContext, FleetModel, FleetPredictor } from "../models/fleet/fleet.js";
import {
  BASELINES,
  type LpawSettings,
  type RIVALS,
  type TsaSettings,
} from "../models/fleet/fleet-settings.js";
import { lpaw } from "../models/fleet/lpaw.js";
import { lastValue } from "../models/fleet/per-machine.js";
import { codesOf, reconstruct, type Tsa, trainTsa } from "../models/fleet/tsa/tsa.js";
import type { Learned } from "../models/forecaster.js";
import type { EngineName } from "../models/network/network.js";
import type { Predicted } from "./fleet-tables.js";

export type TrainingSettings = {
  /** `lpaw` stands for the auto-encoder, L-PAW and `auto`, each built on the one before. `tsa` is the first alone. */
  model: (typeof RIVALS)[number] | "baselines" | "lpaw" | "tsa" | "lpaw_paper" | "lpaw_paper_hindsight";
  metric: string;
  fold: "test" | "final";
  batch: number;
  /** In buckets. */
  horizons: number[];
  forecast: { seed: number; engine: EngineName };
  machines: { cutoff_every: number; quantile: number };
  tsa: TsaSettings;
  lpaw: LpawSettings & { required: boolean };
};

/** A row of `sql/machines/training/read_fold.sql`. */
export type Fold = { train_length: number; fit_length: number };

export interface Results {
  fitted: [model: string, learned: Learned][];
  epochs: [
    model: string,
    epoch: number,
    loss: number,
    otherLoss: number,
    seconds: number,
    engine: string | null,
  ][];
  codes: [position: number, machine: number | null, code: Float32Array][];
  /** The units that the auto-encoder kept. */
  k: number | null;
  notices: string[];
  warnings: string[];
}

const MOST_CODE_VALUES = 4_000_000;
/** A random split holds out at most every so many cutoffs, so that its neighbours can train. */
const LEAST_HELD_OUT_STEP = 5;

/** Adds what each model gives to `results`, as it finishes. `known` is the fleet before its test span. */
export async function fitModels(
  { fleet, known, trainLength }: { fleet: Fleet; known: Fleet; trainLength: number },
  settings: TrainingSettings,
  context: FleetContext,
  results: Results,
  score: (model: string, predicted: Predicted, k: number | null) => Promise<void>,
): Promise<void> {
  const { model, metric, fold, machines } = settings;
  const { horizons, seed } = context;
  const testCutoffs = (every: number): Int32Array => range(known.length - 1, fleet.length - 1, every);

  async function run(
    name: string,
    untrained: FleetModel,
    seen = known,
    cutoffs = testCutoffs(machines.cutoff_every),
  ): Promise<FleetPredictor> {
    const predictor = untrained.fit(seen, trainLength);
    const { epochs = [], state } = predictor.learned;
    results.fitted.push([name, predictor.learned]);
    for (const [index, { loss, validationLoss, seconds }] of epochs.entries())
      results.epochs.push([name, index + 1, loss, validationLoss, seconds, context.engine.name]);
    const margins = name === "auto" ? (state as AutoState).margins : undefined;
    if (fold === "test")
      await score(name, { cutoffs, horizons, values: predictor.predict(fleet, cutoffs), margins }, results.k);
    return predictor;
  }

  async function encode(): Promise<Tsa> {
    const { costs, ...tsa } = await trainTsa(known, trainLength, settings.tsa, seed);
    results.k = tsa.k;
    for (const [index, { cost, reconstruction, seconds }] of costs.entries())
      results.epochs.push(["tsa", index + 1, cost, reconstruction, seconds, null]);
    if (fold === "final") return tsa;
    const values = [reconstruct(tsa, fleet).subarray(known.length * fleet.machines)];
    await score("tsa", { cutoffs: range(known.length, fleet.length, 1), horizons: [0], values }, tsa.k);
    return tsa;
  }

  async function runLpaw(): Promise<FleetPredictor | null> {
    try {
      const tsa = await encode();
      if (fold === "test" && settings.batch === 0) results.codes = latestCodes(tsa, fleet, settings.tsa);
      return await run("lpaw", lpaw(context, settings.lpaw, "gru", tsa));
    } catch (error) {
      const message = `lpaw failed on ${metric} in the ${fold} fold: ${messageOf(error)}.`;
      if (settings.lpaw.required) throw new TracecastError("input", message);
      results.warnings.push(`${message} auto takes the last value in its place.`);
      return null;
    }
  }

  async function runAuto(): Promise<void> {
    const view = await runLpaw();
    const narrow = { ...settings.tsa, input: "fleet" as const, k: NARROW_K };
    const tsa = view && withoutCosts(await trainTsa(known, trainLength, narrow, seed));
    await run(
      "auto",
      fleetAuto(context, view ?? lastValue(horizons).fit(known, trainLength), machines.quantile, tsa),
    );
  }

  /** With the random split, the auto-encoder and the predictor learn from all of the input. */
  async function runPapers(isHindsight: boolean): Promise<void> {
    const { epochs } = settings.lpaw;
    const [seen, trained] = isHindsight ? [fleet, fleet.length] : [known, trainLength];
    const tsa = await trainTsa(seen, trained, { ...settings.tsa, epochs }, seed, true);
    const cutoffs = testCutoffs(Math.max(machines.cutoff_every, isHindsight ? LEAST_HELD_OUT_STEP : 1));
    const choices = isHindsight ? { heldOut: new Set(cutoffs) } : {};
    await run(
      model,
      lpaw(context, { ...settings.lpaw, patience: epochs }, "gru", tsa, choices),
      seen,
      cutoffs,
    );
  }

  if (model === "tsa") await encode();
  else if (model === "lpaw") await runAuto();
  else if (model === "lpaw_paper" || model === "lpaw_paper_hindsight")
    await runPapers(model !== "lpaw_paper");
  else
    for (const name of model === "baselines" ? BASELINES : [model])
      await run(name, FLEET_MODELS[name](context, settings.lpaw, fleet.stepS));
}

/** They hold timings, which a saved model must not. */
const withoutCosts = ({ costs, ...tsa }: Tsa & { costs: unknown }): Tsa => tsa;

function range(first: number, end: number, every: number): Int32Array {
  return Int32Array.from({ length: Math.ceil((end - first) / every) }, (_, index) => first + index * every);
}

/** The codes of as many of the last buckets as a table should hold. */
function latestCodes(tsa: Tsa, fleet: Fleet, { input, window }: TsaSettings): Results["codes"] {
  const perBucket = input === "fleet" ? 1 : fleet.machines;
  const first = Math.max(0, fleet.length - Math.ceil(MOST_CODE_VALUES / (perBucket * tsa.k)));
  const from = Math.max(0, first - window);
  const codes = codesOf(tsa, {
    ...fleet,
    length: fleet.length - from,
    values: fleet.values.subarray(from * fleet.machines),
    hourOfWeek: fleet.hourOfWeek.subarray(from),
  }).subarray((first - from) * perBucket * tsa.k);
  return Array.from({ length: codes.length / tsa.k }, (_, row) => [
    first + Math.floor(row / perBucket),
    input === "fleet" ? null : row % perBucket,
    codes.subarray(row * tsa.k, (row + 1) * tsa.k),
  ]);
}
