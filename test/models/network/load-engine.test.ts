import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { packagePath } from "../../../src/package-root.js";

/** What a fresh process prints when it loads an engine and predicts with it. */
function useEngine(name: string): Promise<{ stdout: string; stderr: string }> {
  const script = `
    import { createRequire } from "node:module";
    import { initialNetwork } from "#dist/models/network/initial-network.js";
    import { loadEngine } from "#dist/models/network/load-engine.js";
    import "#dist/models/network/network-files.js";
    const engine = await loadEngine("${name}");
    const shape = { cell: "gru", steps: 2, inputs: 1, units: 32, outputs: 1 };
    engine.predict(initialNetwork(shape, 1), new Float32Array(2));
    const modules = Object.keys(createRequire(import.meta.url).cache);
    console.log(engine.name, modules.some((path) => path.includes("@tensorflow")));`;
  return promisify(execFile)(process.execPath, ["--input-type=module", "-e", script], { cwd: packagePath() });
}

test("the fused engine and the network files do not load TensorFlow.js", async () => {
  expect(await useEngine("fused")).toEqual({ stdout: "fused false\n", stderr: "" });
});

test("the tfjs engine finds a back end without printing anything", async () => {
  expect(await useEngine("tfjs")).toEqual({
    stdout: expect.stringMatching(/^tfjs-(node|wasm) true\n$/),
    stderr: "",
  });
});
