import { expect, test } from "vitest";
import {
  type Fleet,
  type FleetContext,
  type FleetModel,
  withColumns,
} from "../../../src/models/fleet/fleet.js";
import { LPAW_DEFAULTS, type LpawSettings, TSA_DEFAULTS } from "../../../src/models/fleet/fleet-settings.js";
import { lpaw } from "../../../src/models/fleet/lpaw.js";
import { steppedRates } from "../../../src/models/fleet/lpaw-training.js";
import { sampleMoments } from "../../../src/models/fleet/moments.js";
import { trainTsa } from "../../../src/models/fleet/tsa/tsa.js";
import { loadEngine } from "../../../src/models/network/load-engine.js";
import { seededRandom } from "../../../src/random.js";
import { cyclingFleet, meanSquaredError } from "./cycling-fleet.js";

const context: FleetContext = { horizons: [1, 6], seed: 1, engine: await loadEngine("fused") };
const settings: LpawSettings = { ...LPAW_DEFAULTS, steps: 8, epochs: 40 };
const fleet = cyclingFleet(6, 600);
const cutoffs = Int32Array.from({ length: 48 }, (_, index) => 500 + index);
const INPUTS = ["fleet", "window", "machines"] as const;

async function modelOf(input: (typeof INPUTS)[number], given: Fleet, epochs = 2): Promise<FleetModel> {
  const tsa =
    input === "machines"
      ? null
      : await trainTsa(given, 400, { ...TSA_DEFAULTS, input, k: 3, window: 8, epochs: 2 }, 1);
  return lpaw(context, { ...settings, epochs }, "gru", tsa);
}

/** The worst horizon's MSE. The cycle's own variance is 0.02. */
function worstError(forecasts: Float32Array[], { values, machines }: Fleet): number {
  const errors = context.horizons.map((horizon, index) =>
    meanSquaredError(forecasts[index], values.subarray((cutoffs[0] + horizon) * machines)),
  );
  return Math.max(...errors);
}

test.each(INPUTS)("learns a shared cycle from %s inputs at the paper's rate", async (input) => {
  const predictor = (await modelOf(input, fleet, 40)).fit(fleet, 400);
  expect(worstError(predictor.predict(fleet, cutoffs), fleet)).toBeLessThan(0.001);
});

test.each(["lstm", "rnn", "dense"] as const)("the %s rival learns it too", async (cell) => {
  const predictor = lpaw(context, settings, cell, null).fit(fleet, 400);
  expect(worstError(predictor.predict(fleet, cutoffs), fleet)).toBeLessThan(0.001);
});

test.each(INPUTS)("from %s inputs, later buckets and other cutoffs move no row", async (input) => {
  const predictor = (await modelOf(input, fleet)).fit(fleet, 400);
  const changed = cyclingFleet(6, 600, (value, bucket) => (bucket > 510 ? 9 : value));
  const [before, after] = [fleet, changed].map((given) => predictor.predict(given, cutoffs)[1]);
  expect(after.subarray(0, 66)).toEqual(before.subarray(0, 66));
  expect(after.subarray(66, 72)).not.toEqual(before.subarray(66, 72));
  expect(predictor.predict(fleet, Int32Array.of(510))[1]).toEqual(before.subarray(60, 66));
});

test.each(INPUTS)("from %s inputs, nothing past the training span is trained on", async (input) => {
  const changed = cyclingFleet(6, 600, (value, bucket) => (bucket >= 400 ? 9 : value));
  const losses: number[][] = [];
  for (const given of [fleet, changed]) {
    const { epochs } = (await modelOf(input, given)).fit(given, 400).learned;
    losses.push(epochs.map((epoch) => epoch.loss));
  }
  expect(losses[1]).toEqual(losses[0]);
});

test.each(INPUTS)(
  "from %s inputs, joiners, leavers and constants are finite, and restore agrees",
  async (input) => {
    const ragged = cyclingFleet(6, 600, (value, bucket, machine) => {
      const isAbsent = [bucket < 520, bucket > 100, true][machine] || bucket % 50 === 0;
      return isAbsent ? Number.NaN : machine === 3 ? 0.5 : value;
    });
    const predictor = (await modelOf(input, ragged)).fit(ragged, 400);
    const edges = Int32Array.of(0, 3, 519, 550, 599);
    const forecasts = predictor.predict(ragged, edges);
    expect(forecasts.map((forecast) => forecast.filter(Number.isFinite).length)).toEqual([30, 30]);

    const learned = { ...predictor.learned, state: JSON.parse(JSON.stringify(predictor.learned.state)) };
    expect(lpaw(context, LPAW_DEFAULTS, "gru", null).restore(learned).predict(ragged, edges)).toEqual(
      forecasts,
    );
  },
);

test("stops when the validation loss stalls, and keeps the best epoch", async () => {
  const random = seededRandom("noise");
  const noise = cyclingFleet(6, 600, () => random());
  const stopped = lpaw(context, { ...settings, patience: 3 }, "gru", null).fit(noise, 400);
  const losses = stopped.learned.epochs.map((epoch) => epoch.validationLoss);
  const epochs = losses.indexOf(Math.min(...losses)) + 1;
  expect(losses).toHaveLength(epochs + 3);
  const best = lpaw(context, { ...settings, epochs }, "gru", null).fit(noise, 400);
  expect(stopped.learned.networks).toEqual(best.learned.networks);
});

test.each(INPUTS)(
  "from %s inputs, a machine that joins later is served only by windows, and moves no other",
  async (input) => {
    const predictor = (await modelOf(input, fleet)).fit(fleet, 400);
    const [[before], [after]] = [
      fleet,
      { ...fleet, machines: 7, values: withColumns(fleet.values, 6, 7) },
    ].map((given) => predictor.predict(given, Int32Array.of(510)));
    expect(after.subarray(0, 6)).toEqual(before);
    expect(Number.isFinite(after[6])).toBe(input === "window");
  },
);

test("the paper's random split trains on what follows the training span, but for the cutoffs held out", () => {
  const changed = cyclingFleet(6, 600, (value, bucket) => (bucket >= 500 ? 2 * value : value));
  const lossOf = (given, paper) =>
    lpaw(context, { ...settings, epochs: 1 }, "gru", null, paper).fit(given, 400).learned.epochs[0].loss;
  const from = (first) => ({
    heldOut: new Set(Array.from({ length: 600 - first }, (_, index) => first + index)),
  });
  expect(lossOf(changed, {})).toBe(lossOf(fleet, {}));
  expect(lossOf(changed, from(590))).not.toBe(lossOf(fleet, from(590)));
  expect(lossOf(changed, from(490))).toBe(lossOf(fleet, from(490)));
});

test("the rate decays in steps after the threshold", () => {
  const schedule = { epochs: 7, learning_rate: 1, decay: 0.5, decay_after: 3, decay_every: 2 };
  expect(steppedRates({ ...settings, ...schedule })).toEqual([1, 1, 1, 0.5, 0.5, 0.25, 0.25]);
});

test("windows are one to a stride, meet every phase of a cycle, and are bounded", () => {
  const range = { streams: 1, from: 0, to: 2400, stride: 8, most: 1000 };
  const buckets = sampleMoments(range, seededRandom(1)).map((moment) => moment.bucket);
  expect(buckets.map((bucket) => Math.floor(bucket / 8))).toEqual([...Array(300).keys()]);
  expect(new Set(buckets.map((bucket) => bucket % 24)).size).toBe(24);
  expect(sampleMoments({ ...range, streams: 500, to: 1e6 }, seededRandom(1))).toHaveLength(1000);
});

test("refuses a training span that holds no target", async () => {
  expect(() => lpaw(context, settings, "gru", null).fit(fleet, 1)).toThrow("too short");
});
