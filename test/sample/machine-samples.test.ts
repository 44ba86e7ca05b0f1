import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { packagePath } from "../../src/package-root.js";
import { machineSamples } from "../../src/sample/machine-samples.js";

for (const [name, content] of Object.entries(machineSamples())) {
  test(`data-samples/${name} is what the generator makes`, () => {
    const path = packagePath("data-samples", name);
    if (process.env.TRACECAST_WRITE_SAMPLES) {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, gzipSync(content, { level: 9 }));
    }
    expect(gunzipSync(readFileSync(path)).equals(content)).toBe(true);
  });
}
