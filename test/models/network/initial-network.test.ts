import { expect, test } from "vitest";
import { initialNetwork } from "../../../src/models/network/initial-network.js";
import type { CellName } from "../../../src/models/network/network.js";
import { gru } from "./fixtures.js";

const shape = gru(5, 10, 30, 7);
const [kernel, , bias, , headBias] = initialNetwork(shape, 1).weights;

test("a seed selects the weights", () => {
  expect(initialNetwork(shape, 1)).toEqual(initialNetwork(shape, 1));
  expect(initialNetwork(shape, 2)).not.toEqual(initialNetwork(shape, 1));
});

test("the kernel fills Glorot's range and the biases are zero", () => {
  const limit = Math.sqrt(6 / (10 + 90));
  expect(Math.max(...kernel!) / limit).toBeCloseTo(1, 1);
  expect(Math.min(...kernel!) / limit).toBeCloseTo(-1, 1);
  expect(new Set([...bias!, ...headBias!])).toEqual(new Set([0]));
});

test.each(["gru", "lstm", "rnn"] as const)(
  "the rows of the %s's recurrent kernel are orthonormal",
  (cell) => {
    const recurrent = initialNetwork({ ...shape, cell }, 1).weights[1]!;
    const width = recurrent.length / 30;
    const rows = Array.from({ length: 30 }, (_, row) => recurrent.subarray(width * row, width * (row + 1)));
    for (const left of rows) {
      for (const right of rows) {
        const dot = left.reduce((sum, value, column) => sum + value * right[column]!, 0);
        expect(dot).toBeCloseTo(left === right ? 1 : 0, 6);
      }
    }
  },
);

test("an LSTM's forget gate alone starts with a bias, of 1", () => {
  const [, , gateBias, , outputBias] = initialNetwork({ ...shape, cell: "lstm", units: 2 }, 1).weights;
  expect([...gateBias!]).toEqual([0, 0, 1, 1, 0, 0, 0, 0]);
  expect(new Set(outputBias)).toEqual(new Set([0]));
});

test("a dense kernel's range counts the whole window as its inputs", () => {
  const [flat] = initialNetwork({ ...shape, cell: "dense" }, 1).weights;
  expect(Math.max(...flat!) / Math.sqrt(6 / (5 * 10 + 30))).toBeCloseTo(1, 1);
});

test("an unknown cell is refused", () => {
  expect(() => initialNetwork({ ...shape, cell: "esn" as CellName }, 1)).toThrow(
    "cell must be one of gru, lstm, rnn, dense, but is esn",
  );
});

test("a size below 1 is refused", () => {
  expect(() => initialNetwork(gru(5, 1, 0, 1), 1)).toThrow("units must be a whole number of at least 1");
});
