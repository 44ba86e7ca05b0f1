import { readFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { packagePath } from "../../package-root.js";

declare const WebAssembly: { validate(code: Uint8Array): boolean };

const read = (file: string): Buffer => readFileSync(packagePath("dist", "models", "network", file));

/** The build that predicts. It rounds alike on every processor, so a saved network repeats its forecasts. */
export const plainBuild = (): Buffer => read("kernel.wasm");

/** The build that trains: the one with fused multiply-add, where it has relaxed SIMD. */
export function kernelBuild(): { name: "relaxed-simd" | "simd"; code: Buffer } {
  const code = read("kernel-relaxed.wasm");
  // Node 20 has it behind a flag.
  if (!WebAssembly.validate(code)) setFlagsFromString("--experimental-wasm-relaxed-simd");
  return WebAssembly.validate(code) ? { name: "relaxed-simd", code } : { name: "simd", code: plainBuild() };
}
