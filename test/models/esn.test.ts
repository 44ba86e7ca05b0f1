import { expect, test } from "vitest";
import { autoregression } from "../../src/models/ar.js";
import { echoStateNetwork } from "../../src/models/esn.js";
import { contextOf, historyOf, simulate } from "./processes.js";

const cycle = Array.from({ length: 600 }, (_, hour) => 100 + 40 * Math.sin((2 * Math.PI * hour) / 24));

test("learns a nonlinear rule that an autoregression cannot", () => {
  const values = simulate(1200, 1, (y, e) => 1 - 0.9 * Math.abs(y(1)) + e(0));
  const [network, linear] = [echoStateNetwork, autoregression].map((model) => {
    const predictor = model(contextOf(1)).fit(historyOf(values.slice(0, 1000)));
    let squares = 0;
    for (let time = 1000; time < 1200; time++) {
      const expected = 1 - 0.9 * Math.abs(values[time - 1]);
      squares += (predictor.predict(historyOf(values.slice(0, time)))[0] - expected) ** 2;
    }
    return squares;
  });
  expect(network).toBeLessThan(0.5 * linear);
});

test("predicts from the last 72 values alone", () => {
  const predictor = echoStateNetwork(contextOf(24)).fit(historyOf(cycle));
  expect(predictor.predict(historyOf(cycle.slice(-72)))).toEqual(predictor.predict(historyOf(cycle)));
});

test("the seed draws the reservoir", () => {
  const [first, again, other] = [1, 1, 2].map(
    (seed) => echoStateNetwork(contextOf(1, [], seed)).fit(historyOf(cycle)).learned,
  );
  expect(again).toEqual(first);
  expect(other).not.toEqual(first);
});

test("every step's readout leaves gaps out of its targets", () => {
  const history = historyOf(cycle.map((value, hour) => (hour >= 198 && hour < 342 ? Number.NaN : value)));
  const forecast = echoStateNetwork(contextOf(24)).fit(history).predict(history);
  const errors = forecast.map((value, step) => Math.abs(value - cycle[step]));
  expect(Math.max(...errors)).toBeLessThan(4);
});
