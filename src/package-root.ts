import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("..", import.meta.url));

/** The path of a file that ships with tracecast, such as `packagePath("sql", "labels")`. */
export function packagePath(...segments: string[]): string {
  return join(ROOT, ...segments);
}

/** By module under `dist/`, the files and libraries that it loads without importing them. They count as its code. */
export const LOADED_BY: Record<string, string[]> = {
  "formats/google-2011/load-numbers.js": ["./numbers.wasm"],
  "models/network/kernel-build.js": ["./kernel.wasm", "./kernel-relaxed.wasm"],
  "models/network/shards/team.js": ["./helper.js"],
  "models/network/tensorflow.js": [
    "@tensorflow/tfjs",
    "@tensorflow/tfjs-backend-wasm",
    "@tensorflow/tfjs-node",
  ],
  "report/report.js": ["./page.js", "vega", "vega-lite"],
  "tables/duckdb.js": ["@duckdb/node-api"],
};

export function readPackage(): { version: string } {
  return JSON.parse(readFileSync(packagePath("package.json"), "utf8"));
}
