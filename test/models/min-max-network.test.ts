import { expect, test } from "vitest";
import { plainHistory, versionedHistory } from "../../src/models/history.js";
import { minMaxNetwork } from "../../src/models/min-max-network.js";
import { loadEngine } from "../../src/models/network/load-engine.js";
import { normal, seededRandom } from "../../src/random.js";

const engine = await loadEngine("fused");
const hourOfWeek = Float64Array.from({ length: 1000 }, (_, hour) => hour % 168);
const PAPER = {
  window: 24,
  outputs: 1,
  units: 8,
  epochs: 40,
  learning_rate: 0.001,
  batch_size: 1,
  calendar: false,
};

test("the paper's GRU beats the last value on a noisy daily cycle", () => {
  const random = seededRandom(5);
  const values = Float64Array.from(
    { length: 504 },
    (_, hour) => 100 + 40 * Math.sin((2 * Math.PI * hour) / 24) + 5 * normal(random),
  );
  const history = plainHistory(values, hourOfWeek);
  const predictor = minMaxNetwork("gru", PAPER, { horizon: 1, seasons: [24, 168], seed: 1, engine }).fit(
    history.rewind(336),
  );
  let [error, lastValueError] = [0, 0];
  for (let hour = 336; hour < 504; hour++) {
    error += Math.abs(predictor.predict(history.rewind(hour))[0] - values[hour]);
    lastValueError += Math.abs(values[hour - 1] - values[hour]);
  }
  expect(error).toBeLessThan(0.7 * lastValueError);
});

test("a series that never varies is forecast exactly, gaps or not", () => {
  const history = plainHistory(new Float64Array(60).fill(7).fill(Number.NaN, 30, 35), hourOfWeek);
  const predictor = minMaxNetwork(
    "gru",
    { ...PAPER, epochs: 1 },
    { horizon: 3, seasons: [24, 168], seed: 1, engine },
  ).fit(history);
  expect([...predictor.predict(history)]).toEqual([7, 7, 7]);
});

test("windows are as they looked then, and targets as they stand at the cutoff", () => {
  // Bucket 1 is relabelled in bucket 3, and bucket 2 after the cutoff.
  const versions = {
    position: Int32Array.of(0, 1, 2, 1, 3, 4, 2),
    knownFrom: Int32Array.of(0, 1, 2, 3, 3, 4, 5),
    y: Float64Array.of(0, 0, 0.25, 1, 0.5, 0.75, 9),
  };
  let seen;
  const watching = {
    ...engine,
    train(network, examples, plan) {
      seen = examples;
      return engine.train(network, examples, plan);
    },
  };
  const settings = { ...PAPER, window: 3, outputs: 2, epochs: 1 };
  minMaxNetwork("gru", settings, { horizon: 1, seasons: [24, 168], seed: 1, engine: watching }).fit(
    versionedHistory(versions, hourOfWeek, 5),
  );
  expect([...seen.inputs]).toEqual([0, 0, 0.25, 1, 0.25, 0.5]);
  expect([...seen.targets]).toEqual([0.5, 0.75, 0.75, Number.NaN]);
});

test("where labels come late, the far steps stay near the mean", () => {
  // Bursts of 100 come in runs, and each shows in the series only five buckets later.
  const random = seededRandom(2);
  const finals = [0];
  while (finals.length < 600) finals.push(random() < (finals.at(-1) > 0 ? 0.8 : 0.03) ? 100 : 0);
  const versions = finals
    .flatMap((y, position) => [
      [position, position, 0],
      [position, position + 5, y],
    ])
    .sort((a, b) => a[1] - b[1]);
  const [position, knownFrom, y] = [0, 1, 2].map((column) =>
    Float64Array.from(versions, (row) => row[column]),
  );
  const history = versionedHistory({ position, knownFrom, y }, hourOfWeek, 600);
  const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
  const settings = {
    ...PAPER,
    window: 8,
    outputs: 8,
    epochs: 30,
    learning_rate: 0.01,
    batch_size: 16,
    feedback: false,
  };
  const predictor = minMaxNetwork("gru", settings, { horizon: 100, seasons: [24, 168], seed: 1, engine }).fit(
    history,
  );
  const far = [...Array(50).keys()].flatMap((index) => [
    ...predictor.predict(history.rewind(100 + 10 * index)).slice(50),
  ]);
  expect(Math.abs(mean(far) / mean(finals) - 1)).toBeLessThan(0.3);
  expect(Math.max(...far)).toBeLessThan(50);
});
