import { expect, test } from "vitest";
import { initialNetwork } from "../../src/models/network/initial-network.js";
import { gru } from "./fixtures.js";

const shape = gru(5, 10, 30, 7);
const [kernel, recurrent, bias, , headBias] = initialNetwork(shape, 1).weights;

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

test("the recurrent kernel's rows are orthonormal", () => {
  const rows = Array.from({ length: 30 }, (_, row) => recurrent!.subarray(90 * row, 90 * row + 90));
  for (const left of rows) {
    for (const right of rows) {
      const dot = left.reduce((sum, value, column) => sum + value * right[column]!, 0);
      expect(dot).toBeCloseTo(left === right ? 1 : 0, 6);
    }
  }
});

test("a size below 1 is refused", () => {
  expect(() => initialNetwork(gru(5, 1, 0, 1), 1)).toThrow("units must be a whole number of at least 1");
});
