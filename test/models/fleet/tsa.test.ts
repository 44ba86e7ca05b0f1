import { expect, test } from "vitest";
import { TSA_DEFAULTS, type TsaSettings } from "../../../src/models/fleet/fleet-settings.js";
import { differentiateCost, type Layers } from "../../../src/models/fleet/tsa/cost.js";
import { codesOf, reconstruct, trainTsa } from "../../../src/models/fleet/tsa/tsa.js";
import { topUnits } from "../../../src/models/fleet/tsa/units.js";
import { loadTensorFlow } from "../../../src/models/network/tensorflow.js";
import { normal, seededRandom } from "../../../src/random.js";
import { cyclingFleet, meanSquaredError, NOISE } from "./cycling-fleet.js";

const { tf } = await loadTensorFlow();
const fleet = cyclingFleet(10, 300);
const settings: TsaSettings = { ...TSA_DEFAULTS, k: 3, window: 12, epochs: 5 };

const random = seededRandom("tsa test");
const draw = (length: number): number[] => Array.from({ length }, () => normal(random));
const shapes = [[4, 3], [3], [3, 4], [4]];
const weights = [12, 3, 12, 4].map(draw);
const inputs = draw(20);

function costAt(
  values: number[][],
  isKnown: (index: number) => boolean,
): { cost: number; gradients: number[][] } {
  return tf.tidy(() => {
    const layers = values.map((layer, index) => tf.tensor(layer, shapes[index])) as Layers;
    const known = inputs.map((_, index) => Number(isKnown(index)));
    const batch = { inputs: tf.tensor2d(inputs, [5, 4]), known: tf.tensor2d(known, [5, 4]) };
    const { cost, gradients } = differentiateCost(
      tf,
      layers,
      batch,
      { rho: 0.2, beta: 0.7, weight_decay: 0.5 },
      10,
    );
    return { cost, gradients: gradients.map((gradient) => [...gradient.dataSync()]) };
  });
}

const nudged = (layer: number, index: number, by: number): number[][] =>
  weights.with(layer, weights[layer].with(index, weights[layer][index] + by));

test("the gradient matches finite differences, with gaps and both penalties", () => {
  const isKnown = (index: number): boolean => index % 3 !== 0;
  for (const [layer, gradient] of costAt(weights, isKnown).gradients.entries()) {
    for (const [index, slope] of gradient.entries()) {
      const [above, below] = [0.01, -0.01].map((by) => costAt(nudged(layer, index, by), isKnown).cost);
      expect(slope).toBeCloseTo((above - below) / 0.02, 3);
    }
  }
});

test("an output that is never observed stays out of the cost", () => {
  const isKnown = (index: number): boolean => index % 4 !== 2;
  const { cost } = costAt(weights, isKnown);
  expect(costAt(nudged(3, 2, 5), isKnown).cost).toBe(cost);
  expect(costAt(nudged(3, 1, 5), isKnown).cost).not.toBe(cost);
});

test("units are ranked by their mean activation, not their peak", () => {
  const unit = (weight: number, bias: number) => ({
    encoder: Float32Array.of(weight),
    bias: Float32Array.of(bias),
    decoder: Float32Array.of(0),
  });
  const units = [unit(20, -10), unit(0, 0.1), unit(0, -2), unit(0, 1)];
  const batches = [tf.tensor2d([[0], [0]]), tf.tensor2d([[1]])];
  expect(topUnits(tf, units, batches, 2)).toEqual([units[1], units[3]]);
});

test.each([
  { top_sparse: true, active: 3 },
  { top_sparse: false, active: 6 },
])("exactly $active of 6 units are active with top_sparse $top_sparse", async ({ top_sparse, active }) => {
  const tsa = await trainTsa(fleet, 200, { ...settings, top_sparse }, 1);
  expect(tsa.k).toBe(active);
  expect(codesOf(tsa, fleet)).toHaveLength(300 * active);
  const whole = reconstruct(tsa, fleet);
  for (let unit = 0; unit < active; unit++) {
    const decoder = tsa.decoder.map((weight, index) => (index % active === unit ? 0 : weight));
    expect(reconstruct({ ...tsa, decoder }, fleet)).not.toEqual(whole);
  }
});

test.each([
  { input: "fleet", machines: 10, codes: 3 },
  { input: "window", machines: 10, codes: 30 },
  { input: "fleet", machines: 1, codes: 1 },
  { input: "window", machines: 1, codes: 3 },
] as const)(
  "$input mode rebuilds later buckets of $machines machines",
  async ({ input, machines, codes }) => {
    const given = cyclingFleet(machines, 300);
    const tsa = await trainTsa(given, 200, { ...settings, input }, 1);
    const [rebuilt, actual] = [reconstruct(tsa, given), given.values].map((values) =>
      values.subarray(200 * machines),
    );
    expect(meanSquaredError(rebuilt, actual)).toBeLessThan(2 * NOISE ** 2);
    expect(codesOf(tsa, given)).toHaveLength(300 * codes);
  },
);

test.each(["fleet", "window"] as const)(
  "in %s mode later buckets move no weight or earlier code",
  async (input) => {
    const changed = cyclingFleet(10, 300, (value, bucket) => (bucket < 200 ? value : 9));
    const codes: Float32Array[] = [];
    for (const given of [fleet, changed]) {
      const all = codesOf(await trainTsa(given, 200, { ...settings, input }, 1), given);
      codes.push(all.subarray(0, (all.length / 300) * 200));
    }
    expect(codes[1]).toEqual(codes[0]);
  },
);

test("training lowers the cost, since it learns to see through gaps", async () => {
  const gappy = cyclingFleet(10, 300, (value, bucket, machine) =>
    machine < 3 && bucket % 11 < 6 ? Number.NaN : value,
  );
  const { costs } = await trainTsa(gappy, 300, { ...settings, k: 2, epochs: 40 }, 1);
  expect(costs).toHaveLength(40);
  expect(costs[39].cost).toBeLessThan(0.5 * costs[0].cost);
});

test("a gap is encoded as the value before it", async () => {
  const gappy = cyclingFleet(10, 300, (value, bucket) => (bucket === 250 ? Number.NaN : value));
  const codes = codesOf(await trainTsa(gappy, 200, settings, 1), gappy);
  expect(codes.subarray(750, 753)).toEqual(codes.subarray(747, 750));
});

test("a fleet that never varies is rebuilt, and one without values is refused", async () => {
  const [flat, empty] = [0.25, Number.NaN].map((value) => cyclingFleet(4, 50, () => value));
  expect(
    meanSquaredError(reconstruct(await trainTsa(flat, 40, settings, 1), flat), flat.values),
  ).toBeLessThan(1e-8);
  await expect(trainTsa(empty, 40, settings, 1)).rejects.toThrow("no machine has a value");
});

test("a seed fixes the result, which survives JSON and leaves no tensor behind", async () => {
  const tensors = tf.memory().numTensors;
  const [first, again, other] = await Promise.all(
    [1, 1, 2].map((seed) => trainTsa(fleet, 200, settings, seed)),
  );
  expect(reconstruct(JSON.parse(JSON.stringify(again)), fleet)).toEqual(reconstruct(first, fleet));
  expect(other.encoder).not.toEqual(first.encoder);
  expect(tf.memory().numTensors).toBe(tensors);
});
