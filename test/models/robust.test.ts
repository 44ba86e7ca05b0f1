import { describe, expect, test } from "vitest";
import { plainHistory } from "../../src/models/history.js";
import { loadEngine } from "../../src/models/network/load-engine.js";
import { robustAnalog } from "../../src/models/robust/analog.js";
import { robustGru } from "../../src/models/robust/gru.js";
import { robustLinear } from "../../src/models/robust/linear.js";
import { normal, seededRandom } from "../../src/random.js";

const engine = await loadEngine("fused");
const hourOfWeek = Float64Array.from({ length: 1000 }, (_, hour) => hour % 168);
const wave = (hour: number) => 100 + 40 * Math.sin((2 * Math.PI * hour) / 24);

function series(length: number, valueAt: (bucket: number) => number) {
  return plainHistory(
    Float64Array.from({ length }, (_, bucket) => valueAt(bucket)),
    hourOfWeek,
  );
}

function meanError(forecast: Float64Array, truthAt: (step: number) => number) {
  return forecast.reduce((sum, value, step) => sum + Math.abs(value - truthAt(step)), 0) / forecast.length;
}

describe.each([
  ["linear", robustLinear],
  ["robust_gru", robustGru],
  ["analog", robustAnalog],
])("%s", (_, model) => {
  const build = (horizon = 24, seasons = [24, 168]) => model({ horizon, seasons, seed: 1, engine });
  const forecast = (history, horizon?, seasons?) => build(horizon, seasons).fit(history).predict(history);

  test.each([1, -1, 1e-9, 1e12])("finds a daily cycle under spikes and gaps, at scale %d", (scale) => {
    const random = seededRandom(3);
    const history = series(240, (hour) => {
      if (hour % 17 === 0 || hour > 234) return Number.NaN;
      return scale * (wave(hour) + 2 * normal(random) + (hour % 53 === 0 ? 900 : 0));
    });
    expect(
      meanError(
        forecast(history).map((y) => y / scale),
        (step) => wave(240 + step),
      ),
    ).toBeLessThan(5);
  });

  test("forecasts a constant exactly, and zeros after a lone spike", () => {
    expect([...forecast(series(60, (hour) => (hour % 9 ? 7 : Number.NaN)))]).toEqual(new Array(24).fill(7));
    expect(meanError(forecast(series(100, (hour) => (hour === 50 ? 1000 : 0))), () => 0)).toBeLessThan(1);
  });

  test.each([[[24, 168]], [[288, 2016]], [[7]], [[12]], [[]]])(
    "continues a ramp with seasons %j",
    (seasons) => {
      const ramp = (bucket: number) => 5 + 0.3 * bucket;
      expect(meanError(forecast(series(48, ramp), 192, seasons), (step) => ramp(48 + step))).toBeLessThan(
        1e-6,
      );
    },
  );

  test("stops a falling series at 0", () => {
    expect(forecast(series(48, (hour) => 50 - hour)).at(-1)).toBe(0);
  });

  test("expects a busy Monday after a quiet weekend", () => {
    const random = seededRandom(4);
    const demand = (hour: number) => (hour % 168 < 120 ? wave(hour - 6) : 20);
    const monday = forecast(series(504, (hour) => demand(hour) + 2 * normal(random)));
    expect(meanError(monday.subarray(8, 18), (step) => demand(8 + step))).toBeLessThan(13);
  });

  test("predicts the same from its state as JSON, and from a history of any length", () => {
    const history = series(100, (hour) => (hour > 60 ? Number.NaN : wave(hour) + (hour % 5)));
    const fitted = build().fit(history);
    const { state, networks } = fitted.learned;
    const restored = build().restore({ state: JSON.parse(JSON.stringify(state)), networks });
    for (const length of [1, 2, 25, 100]) {
      const values = restored.predict(history.rewind(length));
      expect(values.filter(Number.isFinite)).toHaveLength(24);
      expect(values).toEqual(fitted.predict(history.rewind(length)));
    }
  });

  test("refuses three values", () => {
    expect(() => forecast(series(3, wave))).toThrow("too short");
  });
});
