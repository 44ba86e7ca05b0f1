import { messageOf } from "#dist/errors.js";
import { benchmarkAccuracy } from "./accuracy.js";
import { benchmarkAlerts } from "./alerts.js";
import type { Benchmark } from "./benchmark.js";
import { benchmarkFleet, benchmarkMachines } from "./fleet.js";
import { benchmarkIngest } from "./ingest.js";
import { benchmarkLoad } from "./load.js";
import { benchmarkManySeries } from "./many-series.js";
import { benchmarkReport } from "./report.js";
import { benchmarkScale } from "./scale.js";
import { benchmarkSite } from "./site.js";
import { benchmarkSkew } from "./skew.js";
import { benchmarkTraining } from "./train.js";
import { benchmarkLargeTraining } from "./train-large.js";

const BENCHMARKS = new Map<string, Benchmark>([
  ["accuracy", benchmarkAccuracy],
  ["alerts", benchmarkAlerts],
  ["fleet", benchmarkFleet],
  ["ingest", benchmarkIngest],
  ["load", benchmarkLoad],
  ["machines", benchmarkMachines],
  ["many-series", benchmarkManySeries],
  ["report", benchmarkReport],
  ["scale", benchmarkScale],
  ["site", benchmarkSite],
  ["skew", benchmarkSkew],
  ["train", benchmarkTraining],
  ["train-large", benchmarkLargeTraining],
]);

const name = process.argv[2] ?? "";
const benchmark = BENCHMARKS.get(name);
if (benchmark) {
  try {
    console.log(JSON.stringify({ benchmark: name, ...(await benchmark()) }));
  } catch (error) {
    console.error(messageOf(error));
    process.exitCode = 1;
  }
} else {
  console.error(
    `Usage: npm run -s bench -- NAME, where NAME is one of: ${[...BENCHMARKS.keys()].join(", ")}`,
  );
  process.exitCode = 2;
}
