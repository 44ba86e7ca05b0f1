import { expect, test } from "vitest";
import { googleFloat } from "../../src/sample/google-float.js";

test.each([
  [0, "0"],
  [1e-9, "0"],
  [0.000003, "2.861e-06"],
  [0.0000382, "3.815e-05"],
  [0.0001869202, "0.0001869"],
  [0.0125, "0.0125"],
  [0.015625, "0.01562"],
  [0.025, "0.02499"],
  [0.046875, "0.04688"],
  [1, "1"],
  [2.446, "2.445"],
])("%d is spelled %s", (value, spelling) => {
  expect(googleFloat(value)).toBe(spelling);
});
