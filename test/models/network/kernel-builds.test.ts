import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { floatsAt, openNetwork } from "../../../src/models/network/fused-kernel.js";
import { kernelBuild } from "../../../src/models/network/kernel-build.js";
import { CELLS } from "../../../src/models/network/network.js";
import { packagePath } from "../../../src/package-root.js";
import { seededRandom } from "../../../src/random.js";

function gradientsOf(code, cell) {
  const kernel = new WebAssembly.Instance(new WebAssembly.Module(code)).exports;
  const random = seededRandom("builds");
  const filled = (address, length) => {
    floatsAt(kernel, address).set(Float32Array.from({ length }, () => random() - 0.5));
    return address;
  };
  const weights = openNetwork(kernel, { cell, steps: 5, inputs: 6, units: 12, outputs: 4 }, 7);
  filled(weights, kernel.weightCount());
  const gradients = kernel.startTraining(false);
  const [inputs, targets] = [7 * 5 * 6, 7 * 4].map((length) => filled(kernel.allocate(1, length), length));
  kernel.differentiateShard(inputs, targets, 7, 7 * 4, false);
  return [...floatsAt(kernel, gradients, kernel.weightCount())];
}

test.each(CELLS)("the build without relaxed SIMD gives a %s the same gradients, up to rounding", (cell) => {
  const { name, code } = kernelBuild();
  expect(name).toBe("relaxed-simd");
  const relaxed = gradientsOf(code, cell);
  const plain = gradientsOf(readFileSync(packagePath("dist/models/network/kernel.wasm")), cell);
  const largest = Math.max(...relaxed.map(Math.abs));
  expect(largest).toBeGreaterThan(0.01);
  expect(Math.max(...plain.map((value, index) => Math.abs(value - relaxed[index])))).toBeLessThan(
    5e-6 * largest,
  );
});
