import { describe, expect, test } from "vitest";
import { initialNetwork } from "../../../src/models/network/initial-network.js";
import { loadEngine } from "../../../src/models/network/load-engine.js";
import { CELLS, type Network } from "../../../src/models/network/network.js";
import { loadWasmBackend } from "../../../src/models/network/tensorflow.js";
import { tfjsEngine } from "../../../src/models/network/tfjs-engine.js";
import {
  expectClose,
  gru,
  planOf,
  randomExamples,
  randomNetwork,
  shapeFor,
  waveExamples,
} from "./fixtures.js";

const tensorFlow = await loadWasmBackend();
const fused = await loadEngine("fused");
const tfjs = tfjsEngine(tensorFlow);

const shape = gru(3, 2, 5, 3);
const network = randomNetwork(shape);
const examples = randomExamples(shape, 10, 0.2);
const threeEpochs = planOf({ learningRates: [0.01, 0.01, 0.01] });

describe.each([fused, tfjs])("$name", (engine) => {
  // Stock layers are slow, and agreement.ts already ties their other cells to the fused ones.
  const cells = engine === fused ? CELLS : (["gru"] as const);

  test.each(cells)("%s learns to continue a wave", (cell) => {
    const wave = waveExamples(4, 32);
    const plan = planOf({ learningRates: new Array(25).fill(0.03), batchSize: 16 });
    const trained = engine.train(initialNetwork(shapeFor(cell, 4, 1, 8, 1), 1), wave, plan);
    expectClose(engine.predict(trained, wave.inputs), wave.targets, 0.15);
  });

  test.each(cells)("%s repeats with its seed, whatever ran in between, and not with another", (cell) => {
    const network = randomNetwork({ ...shape, cell });
    const first = engine.train(network, examples, threeEpochs);
    engine.train(randomNetwork(gru(4, 3, 9, 7)), randomExamples(gru(4, 3, 9, 7), 9), planOf());
    expect(engine.train(network, examples, threeEpochs)).toEqual(first);
    expect(engine.train(network, examples, { ...threeEpochs, seed: 2 })).not.toEqual(first);
  });

  test("leaves its arguments as they are", () => {
    const before = structuredClone({ network, examples });
    engine.train(network, examples, threeEpochs);
    expect({ network, examples }).toEqual(before);
  });

  test("a batch without a known target makes no step, even on Adam's momentum", () => {
    const one = randomExamples(shape, 1);
    const several = randomExamples(shape, 4, 1);
    several.inputs.set(one.inputs);
    several.targets.set(one.targets);
    const plan = { ...threeEpochs, batchSize: 1 };
    expect(engine.train(network, several, plan)).toEqual(engine.train(network, one, plan));
  });

  test.each([0, 5])("%i examples without targets change nothing, and have no loss", (count) => {
    const losses: number[] = [];
    const plan = planOf({ onEpoch: (_, loss) => losses.push(loss) > 0 });
    expect(engine.train(network, randomExamples(shape, count, 1), plan)).toEqual(network);
    expect(losses).toEqual([Number.NaN]);
  });

  test("absolute loss leaves an exact fit alone", () => {
    const start = initialNetwork(shape, 1);
    const zeros = { inputs: new Float32Array(6), targets: new Float32Array(3) };
    expect(engine.train(start, zeros, planOf({ loss: "absolute" }))).toEqual(start);
  });

  test("onEpoch can predict, keep networks and stop the training", () => {
    const seen: { epoch: number; current: Network; predictions: Float32Array }[] = [];
    const stopped = engine.train(network, examples, {
      ...threeEpochs,
      onEpoch(epoch, _, current) {
        seen.push({ epoch, current, predictions: engine.predict(current, examples.inputs) });
        return epoch === 1 ? false : undefined;
      },
    });
    expect(seen.map(({ epoch }) => epoch)).toEqual([0, 1]);
    expect(seen[0]!.current).toEqual(engine.train(network, examples, planOf()));
    expect(stopped).toEqual(engine.train(network, examples, planOf({ learningRates: [0.01, 0.01] })));
    expect(seen[1]!.predictions).toEqual(engine.predict(stopped, examples.inputs));
  });

  test("predicts nothing from no inputs", () => {
    expect(engine.predict(network, new Float32Array(0))).toHaveLength(0);
  });

  test("refuses sizes that do not fit together", () => {
    const { inputs, targets } = examples;
    expect(() => engine.predict(network, inputs.subarray(1))).toThrow("59 inputs are not whole examples");
    expect(() => engine.predict({ ...network, shape: gru(3, 2, 6, 3) }, inputs)).toThrow("shape needs 36,");
    expect(() => engine.train(network, { inputs, targets: targets.subarray(1) }, planOf())).toThrow(
      "need 30",
    );
    expect(() => engine.train(network, examples, planOf({ batchSize: 0 }))).toThrow("batchSize must be");
  });
});

test.each(CELLS)("a fused %s prediction does not depend on the rest of its batch", (cell) => {
  const wide = randomNetwork(shapeFor(cell, 3, 2, 27, 3));
  const { inputs } = randomExamples(wide.shape, 39);
  const alone = Array.from({ length: 39 }, (_, at) => [
    ...fused.predict(wide, inputs.subarray(6 * at, 6 * at + 6)),
  ]);
  expect([...fused.predict(wide, inputs)]).toEqual(alone.flat());
});

test.each(CELLS)("a NaN input shows in its own fused %s prediction and in no other", (cell) => {
  const network = randomNetwork({ ...shape, cell });
  const inputs = examples.inputs.slice(0, 12).fill(Number.NaN, 0, 1);
  expect([...fused.predict(network, inputs)].map(Number.isNaN)).toEqual([
    true,
    true,
    true,
    false,
    false,
    false,
  ]);
});

// A batch of 4 stays whole, and one of 16 is cut into shards of 4.
test.each([4, 16])(
  "the fused engine says when a batch of %d is too large, and works afterwards",
  (batchSize) => {
    const expected = fused.predict(network, examples.inputs);
    const long = gru(400_000, 1, 128, 1);
    const zeros = { inputs: new Float32Array(batchSize * long.steps), targets: new Float32Array(batchSize) };
    const train = () => fused.train(initialNetwork(long, 1), zeros, planOf({ batchSize }));
    expect(train).toThrow("Use a smaller batch");
    expect(fused.predict(network, examples.inputs)).toEqual(expected);
  },
);

test.each(CELLS.flatMap((cell) => (["adam", "sgd"] as const).map((optimizer) => ({ cell, optimizer }))))(
  "the tfjs engine leaks no tensor with $cell and $optimizer, even on an error",
  ({ cell, optimizer }) => {
    const network = randomNetwork({ ...shape, cell });
    const before = tensorFlow.tf.memory().numTensors;
    tfjs.predict(tfjs.train(network, examples, { ...threeEpochs, optimizer }), examples.inputs);
    const onEpoch = (): never => {
      throw new Error("interrupted");
    };
    expect(() => tfjs.train(network, examples, planOf({ optimizer, onEpoch }))).toThrow("interrupted");
    expect(tensorFlow.tf.memory().numTensors).toBe(before);
  },
);
