import { mkdtemp, rm } from "node:fs/promises";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { packagePath } from "#dist/package-root.js";
import { publishedTables } from "#dist/tables/published.js";
import { coverageBySeries, PROTOCOL, scoreBacktests } from "./accuracy-scores.js";
import { type Figures, rounded } from "./benchmark.js";
import { type Measured, measure } from "./measured.js";
import { interpreterFor } from "./python-peer.js";
import { realFile } from "./real-file.js";

/** MSTL decomposes each series again at every cutoff, which for all of them would take hours. */
const FEW = { ...PROTOCOL, cutoffs: 5, stride: 29 };
const PEERS = [
  { model: "mlforecast LightGBM", peer: "lightgbm", ...PROTOCOL },
  { model: "statsforecast MSTL", peer: "mstl", ...FEW },
];
const PEER = {
  script: "many_series.py",
  // statsforecast 2.0.3 fails to load with pandas 3.
  packages: {
    statsforecast: "statsforecast=2.0.3",
    pandas: "pandas=2",
    mlforecast: "mlforecast",
    lightgbm: "lightgbm",
  },
};

/** Backtests hundreds of real VMs with `forecast.effort: fast` and with two peers, each as a whole command. */
export async function benchmarkManySeries(): Promise<Figures> {
  const source = realFile("bitbrains/hourly-2013-09.csv.gz");
  const python = interpreterFor(PEER);
  const scratch = await mkdtemp(join(tmpdir(), "tracecast-many-series-"));
  try {
    const out = join(scratch, "out");
    const ours = [
      "run",
      "series",
      "--source",
      source,
      "--out",
      out,
      "--set",
      "forecast.effort=fast",
      "--quiet",
    ];
    const costs = new Map<string, Measured>([
      ["auto", await measure(process.execPath, [packagePath("dist", "cli", "bin.cjs"), ...ours])],
    ]);
    const peerFiles: string[] = [];
    for (const peer of PEERS) {
      peerFiles.push(join(scratch, `${peer.peer}.csv`));
      const request = { ...peer, source, out: peerFiles.at(-1), jobs: availableParallelism() };
      costs.set(
        peer.model,
        await measure(python, [packagePath("bench", "peers", PEER.script)], JSON.stringify(request)),
      );
    }
    const backtests = publishedTables(out).backtests ?? [];
    const onAll = await scoreBacktests({ source, backtests, peerFiles: peerFiles.slice(0, 1) });
    const onFew = await scoreBacktests({ source, backtests, peerFiles }, FEW);
    const coverage = await coverageBySeries(backtests);

    const rows = [...costs].map(([model, { seconds, peakMb }]) => {
      const [all, few] = [onAll, onFew].map((scores) => scores.find((score) => score.model === model));
      const errors = {
        error_5_cutoffs: rounded(few!.all_steps),
        error_145_cutoffs: all ? rounded(all.all_steps) : null,
      };
      return [model, { seconds: rounded(seconds), peak_mb: peakMb, ...errors }] as const;
    });
    console.log(
      "Errors are MAE over the 24-hour seasonal naive's, as a geometric mean over series. Lower is better.",
    );
    console.table(Object.fromEntries(rows));
    console.log(
      `auto's q95 covers ${rounded(100 * coverage.overall)}%, and at least ${rounded(100 * coverage.worst_twentieth)}% on 19 series in 20.`,
    );
    const fastestPeer = Math.min(...PEERS.map(({ model }) => costs.get(model)!.seconds));
    return {
      models: Object.fromEntries(rows),
      q95_coverage: rounded(coverage.overall),
      q95_coverage_worst_twentieth: rounded(coverage.worst_twentieth),
      speedup: rounded(fastestPeer / costs.get("auto")!.seconds),
    };
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
