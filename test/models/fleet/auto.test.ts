import { describe, expect, it } from "vitest";
import { fleetAuto } from "#dist/models/fleet/auto/auto.js";
import { bestWeights } from "#dist/models/fleet/auto/weights.js";
import {
  carryForward,
  type Fleet,
  type FleetContext,
  type FleetPredictor,
  rewindFleet,
} from "#dist/models/fleet/fleet.js";
import { loadEngine } from "#dist/models/network/load-engine.js";
import { normal, seededRandom } from "#dist/random.js";

const context: FleetContext = { horizons: [1, 12], seed: 3, engine: await loadEngine("fused") };
type Load = (t: number) => number;

function fleetOf(loads: Load[], length = 400, stepS = 3600): Fleet {
  const machines = loads.length;
  const values = Float32Array.from({ length: length * machines }, (_, index) =>
    loads[index % machines]!(Math.floor(index / machines)),
  );
  const hourOfWeek = Float64Array.from({ length: length + 12 }, (_, t) => ((t * stepS) / 3600) % 168);
  return { machines, length, stepS, start: 1000, values, hourOfWeek };
}

/** A daily cycle, with noise of variance 0.0004. */
function cycle(phase: number): Load {
  const random = seededRandom("cycle", phase);
  return (t) => 0.5 + 0.3 * Math.sin((2 * Math.PI * t) / 24 + phase) + 0.02 * normal(random);
}

function range(from: number, to: number): Int32Array {
  return Int32Array.from({ length: to - from }, (_, index) => from + index);
}

/** Repeats the last value, or with `sight` 1 reads the answer. */
function viewWith(sight: 0 | 1): FleetPredictor {
  return {
    learned: { state: null, networks: [] },
    predict(fleet, cutoffs) {
      const filled = carryForward(fleet);
      const row = (t: number): number[] => [...filled.subarray(t * fleet.machines, (t + 1) * fleet.machines)];
      return context.horizons.map((horizon) =>
        Float32Array.from([...cutoffs].flatMap((t) => row(Math.min(fleet.length - 1, t + sight * horizon)))),
      );
    },
  };
}

function fit(fleet: Fleet, view = viewWith(0), seed = context.seed): FleetPredictor {
  return fleetAuto({ ...context, seed }, view, 0.95).fit(
    rewindFleet(fleet, fleet.length * 0.75),
    fleet.length / 2,
  );
}

/** At the horizon of 12, over the last quarter of 400 buckets. */
function testError(predictor: FleetPredictor, fleet: Fleet): number {
  const forecasts = predictor.predict(fleet, range(299, 388))[1]!;
  const actuals = fleet.values.subarray(311 * fleet.machines);
  return forecasts.reduce((sum, value, index) => sum + (value - actuals[index]!) ** 2, 0) / forecasts.length;
}

const cycles = fleetOf([0, 1, 2].map(cycle));
const fitted = fit(cycles);

describe("the fleet's auto", () => {
  it("learns a daily cycle nearly down to its noise", () => {
    expect(testError(fitted, cycles)).toBeLessThan(0.001);
  });

  it("leans on a view that knows what the machines' own past cannot tell", () => {
    const noise = fleetOf([seededRandom(1), seededRandom(2)]);
    expect(testError(fit(noise, viewWith(1)), noise)).toBeLessThan(testError(fit(noise), noise) / 10);
  });

  it("depends on no bucket after a cutoff", () => {
    const random = seededRandom("leak");
    // The weights are chosen again at 211 and at 355.
    for (const cutoff of [0, 30, 211, 250, 299, 350, 354, 355]) {
      const values = cycles.values.map((value, index) =>
        index < (cutoff + 1) * 3 ? value : 100 * normal(random),
      );
      const cutoffs = range(0, cutoff + 1);
      const expected = fitted.predict(cycles, cutoffs);
      expect(fitted.predict({ ...cycles, values }, cutoffs)).toEqual(expected);
      expect(fitted.predict(rewindFleet(cycles, cutoff + 1), cutoffs)).toEqual(expected);
    }
  });

  it("gives a cutoff the same forecast whichever others are asked for", () => {
    const all = fitted.predict(cycles, range(0, 400));
    for (const cutoff of [100, 211, 299, 399]) {
      const expected = all.map((rows) => rows.slice(cutoff * 3, (cutoff + 1) * 3));
      expect(fitted.predict(cycles, Int32Array.of(cutoff))).toEqual(expected);
    }
  });

  it("finds its place in a window that has lost its first days", () => {
    const window = {
      ...cycles,
      start: 1048,
      length: 352,
      values: cycles.values.subarray(48 * 3),
      hourOfWeek: cycles.hourOfWeek.subarray(48),
    };
    const [whole, cut] = [
      fitted.predict(cycles, Int32Array.of(399)),
      fitted.predict(window, Int32Array.of(351)),
    ];
    expect([...cut[1]]).toEqual([...whole[1]].map((value) => expect.closeTo(value, 1)));
  });

  it("turns to the last value when a machine settles at a new level after the fit", () => {
    const noise = seededRandom("settles");
    const fleet = fleetOf([(t) => (t < 300 ? noise() : 3)]);
    const [forecast] = fit(fleet).predict(fleet, Int32Array.of(387))[1]!;
    expect(forecast).toBeCloseTo(3, 0);
  });

  it("recovers from one absurd reading", () => {
    const values = cycles.values.with(310 * 3, 1e6);
    const forecasts = fitted.predict({ ...cycles, values }, range(310, 399)).flatMap((rows) => [...rows]);
    expect(Math.max(...forecasts)).toBeLessThan(30);
  });

  it("repeats with its seed, and after a restore", () => {
    const cutoffs = range(280, 320);
    const expected = fitted.predict(cycles, cutoffs);
    const learned = { ...fitted.learned, state: JSON.parse(JSON.stringify(fitted.learned.state)) };
    expect(fleetAuto(context, viewWith(0), 0.95).restore(learned).predict(cycles, cutoffs)).toEqual(expected);
    expect(fit(cycles).predict(cycles, cutoffs)).toEqual(expected);
    expect(fit(cycles, viewWith(0), 4).predict(cycles, cutoffs)).not.toEqual(expected);
  });

  it("does not depend on the units", () => {
    const scaled = { ...cycles, values: cycles.values.map((value) => value * 1e6) };
    expect(testError(fit(scaled), scaled) / 1e12 / testError(fitted, cycles)).toBeCloseTo(1, 2);
  });

  it.each([20, 300, 3600])("forecasts awkward machines from 100 buckets of %i s", (stepS) => {
    const loads: Load[] = [
      () => 0.25,
      () => Number.NaN,
      (t) => (t % 3 ? Number.NaN : t % 7),
      (t) => (t < 80 ? Number.NaN : t % 5),
      (t) => (t > 30 ? Number.NaN : t % 5),
      (t) => (t % 37 === 5 ? 1e6 : 0),
    ];
    const fleet = fleetOf(loads, 100, stepS);
    for (const forecasts of fit(fleet).predict(fleet, range(0, 100))) {
      expect(forecasts.every((value) => Number.isFinite(value) && value >= 0)).toBe(true);
      expect(new Set(forecasts.filter((_, index) => index % loads.length === 0))).toEqual(new Set([0.25]));
    }
  });

  it.each([
    [7, 7],
    [Number.NaN, 0],
  ])("forecasts a lone machine that is always %d as %d", (value, expected) => {
    const fleet = fleetOf([() => value], 100);
    expect(
      fit(fleet)
        .predict(fleet, range(99, 100))
        .map(([first]) => first),
    ).toEqual([expected, expected]);
  });

  it("weighs independent members by the inverse of their squared error", () => {
    expect(bestWeights(Float64Array.of(1, 0, 0, 3), [0.5, 0.5], 1e-9)).toEqual([
      expect.closeTo(0.75),
      expect.closeTo(0.25),
    ]);
  });
});
