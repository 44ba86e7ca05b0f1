import { messageOf, TracecastError } from "../errors.js";
import { autoregression } from "../models/ar.js";
import { echoStateNetwork } from "../models/esn.js";
import { fleetAuto } from "../models/fleet/auto/auto.js";
import {
  type Fleet,
  type FleetContext,
  type FleetForecaster,
  type FleetPredictor,
  rewindFleet,
} from "../models/fleet/fleet.js";
import type { LpawSettings, TsaSettings } from "../models/fleet/fleet-settings.js";
import { lpaw } from "../models/fleet/lpaw.js";
import { eachMachine, lastValue, linearRegression } from "../models/fleet/per-machine.js";
import { codesOf, reconstruct, type Tsa, trainTsa } from "../models/fleet/tsa/tsa.js";
import { loadEngine } from "../models/network/load-engine.js";
import type { EngineName } from "../models/network/network.js";
import type { Task } from "../runner/unit.js";
import { runQueries, withUnitDatabase } from "../stages/run-queries.js";
import { setVariables } from "../tables/database.js";
import { type Batch, createFleetTables, type FleetResults, readFleet } from "./fleet-tables.js";
import type { FLEET_RIVALS } from "./settings.js";

/** A row of `sql/machines/read_plan.sql`. Lengths and horizons are in buckets. */
export type FleetFold = {
  metric: string;
  fold: "test" | "final";
  step_s: number;
  machines: number;
  length: number;
  train_length: number;
  fit_length: number;
  horizons: number[];
};

type Rival = (typeof FLEET_RIVALS)[number] | "naive";

export type FleetSettings = {
  /** `lpaw` stands for the auto-encoder, L-PAW and `auto`, each built on the one before. `tsa` is the first alone. */
  model: Rival | "lpaw" | "tsa";
  plan: FleetFold;
  forecast: { seed: number; engine: EngineName };
  machines: { cutoff_every: number; quantile: number };
  tsa: TsaSettings;
  lpaw: LpawSettings & { required: boolean };
};

const MOST_CALIBRATION_CUTOFFS = 500;
const MOST_CODE_VALUES = 4_000_000;

/** Trains one model on one metric and fold of the fleet. SQL then scores it, or dates its forecasts. */
export const perform: Task = (assignment) =>
  withUnitDatabase(assignment, async (db) => {
    const settings = assignment.unit.settings as FleetSettings;
    const { plan, forecast } = settings;
    const { queries } = assignment.unit;
    await setVariables(db, plan);
    await runQueries(
      db,
      assignment,
      queries.filter(({ kind }) => kind === "macros"),
    );
    const fleet = await readFleet(db, plan.machines, plan.length, plan.step_s);
    const engine = await loadEngine(forecast.engine, assignment.threads);
    const results: FleetResults = { batches: [], epochs: [], codes: [], k: null };
    const context = { horizons: plan.horizons, seed: forecast.seed, engine };
    const [notices, warnings]: [string[], string[]] = [[], []];
    const failed = (model: string, error: unknown): string =>
      `${model} failed on ${plan.metric} in the ${plan.fold} fold: ${messageOf(error)}.`;
    const onLpawFailure = (error: unknown): void => {
      if (settings.lpaw.required) throw new TracecastError("input", failed("lpaw", error));
      warnings.push(`${failed("lpaw", error)} auto takes the last value in its place.`);
    };
    await runModels(fleet, settings, context, results, onLpawFailure).catch((error: unknown) => {
      // Without CPU forecasts the run has no point. A rival or another metric may fail alone.
      const message =
        error instanceof TracecastError
          ? error.message
          : failed(settings.model === "lpaw" ? "auto" : settings.model, error);
      if (settings.model === "lpaw" && plan.metric === "cpu") throw new TracecastError("input", message);
      notices.push(message);
    });
    await createFleetTables(db, plan.machines, results);
    await setVariables(db, { k: results.k });
    const { rows } = await runQueries(
      db,
      assignment,
      queries.filter(({ kind }) => kind === "table"),
    );
    return { notices, warnings, rows, engine: engine.name };
  });

/** Adds what each model gives to `results`, as it finishes. */
async function runModels(
  fleet: Fleet,
  settings: FleetSettings,
  context: FleetContext,
  results: FleetResults,
  onLpawFailure: (error: unknown) => void,
): Promise<void> {
  const { model, plan } = settings;
  const known = rewindFleet(fleet, plan.fit_length);
  const isTest = plan.fold === "test";

  async function run(name: string, forecaster: FleetForecaster): Promise<FleetPredictor> {
    const predictor = await forecaster.fit(known, plan.train_length);
    for (const [index, { loss, validationLoss, seconds }] of predictor.epochs.entries()) {
      results.epochs.push([name, index + 1, loss, validationLoss, seconds, context.engine.name]);
    }
    const wanted = isTest
      ? range(plan.fit_length - 1, plan.length - 1, settings.machines.cutoff_every)
      : Int32Array.of(plan.length - 1);
    const every = Math.ceil((plan.fit_length - plan.train_length) / MOST_CALIBRATION_CUTOFFS);
    const earlier = name === "auto" ? range(plan.train_length - 1, plan.fit_length - 1, every) : [];
    // One call serves both, since `auto` goes through the validation span to reach any later cutoff.
    const cutoffs = Int32Array.from([...earlier, ...wanted]);
    const values = predictor.predict(fleet, cutoffs);
    const add = (purpose: Batch["purpose"], from: number, to: number): void => {
      results.batches.push({
        model: name,
        purpose,
        cutoffs: cutoffs.subarray(from, to),
        horizons: plan.horizons,
        values: values.map((rows) => rows.subarray(from * plan.machines, to * plan.machines)),
      });
    };
    add(isTest ? "test" : "forecast", earlier.length, cutoffs.length);
    if (earlier.length > 0) add("calibration", 0, earlier.length);
    return predictor;
  }

  async function encode(): Promise<Tsa> {
    const { costs, ...tsa } = await trainTsa(known, plan.train_length, settings.tsa, context.seed);
    results.k = tsa.k;
    for (const [index, { cost, reconstruction, seconds }] of costs.entries()) {
      results.epochs.push(["tsa", index + 1, cost, reconstruction, seconds, null]);
    }
    if (isTest) {
      const values = [reconstruct(tsa, fleet).subarray(plan.fit_length * plan.machines)];
      results.batches.push({
        model: "tsa",
        purpose: "test",
        cutoffs: range(plan.fit_length, plan.length, 1),
        horizons: [0],
        values,
      });
    }
    return tsa;
  }

  async function runLpaw(): Promise<FleetPredictor> {
    const tsa = await encode();
    if (isTest) results.codes = latestCodes(tsa, fleet, settings.tsa);
    return run("lpaw", lpaw(context, settings.lpaw, "gru", tsa));
  }

  if (model === "tsa") await encode();
  else if (model !== "lpaw") await run(model, rival(model, context, settings));
  else {
    const view = await runLpaw().catch((error: unknown) => {
      onLpawFailure(error);
      return lastValue(context.horizons).fit(known, plan.train_length);
    });
    await run("auto", fleetAuto(context, view));
  }
}

function rival(name: Rival, context: FleetContext, settings: FleetSettings): FleetForecaster {
  const { horizons, seed, engine } = context;
  const series = { horizon: horizons.at(-1)!, seasons: [], seed, engine };
  if (name === "naive") return lastValue(horizons);
  if (name === "linear") return linearRegression(horizons, settings.lpaw.steps);
  if (name === "ar") return eachMachine(horizons, autoregression(series));
  if (name === "esn") return eachMachine(horizons, echoStateNetwork(series));
  return lpaw(context, settings.lpaw, name === "ann" ? "dense" : name, null);
}

function range(first: number, end: number, every: number): Int32Array {
  return Int32Array.from({ length: Math.ceil((end - first) / every) }, (_, index) => first + index * every);
}

/** The codes of as many of the last buckets as a table should hold. */
function latestCodes(tsa: Tsa, fleet: Fleet, { input, window }: TsaSettings): FleetResults["codes"] {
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
