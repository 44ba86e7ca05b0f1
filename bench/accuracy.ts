import { mkdtemp, rm } from "node:fs/promises";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { publishedTables } from "#dist/tables/published.js";
import { PROTOCOL, type Score, scoreBacktests } from "./accuracy-scores.js";
import { type Figures, rounded } from "./benchmark.js";
import { runPythonPeer } from "./python-peer.js";
import { realFile } from "./real-file.js";
import { timeRun } from "./timed-run.js";

/** Beside `auto`, its members and the naive forecasts, which the pipeline always runs. */
const MODELS = ["gru", "arima"];

interface PeerReply {
  version: string;
  /** Fitting and forecasting, by model. */
  seconds: Record<string, number>;
}

/** Backtests on real hourly series, by `series.yaml` and by statsforecast. */
export async function benchmarkAccuracy(): Promise<Figures> {
  const source = realFile("hourly-series.csv");
  const scratch = await mkdtemp(join(tmpdir(), "tracecast-accuracy-"));
  try {
    const [out, peerFile] = [join(scratch, "out"), join(scratch, "statsforecast.csv")];
    const ourSeconds = timeRun("series", source, out, [
      "--set",
      `forecast.models=[${MODELS.join(", ")}]`,
    ]).seconds;
    const peer = runPythonPeer<PeerReply>(
      // statsforecast 2.0.3 fails to load with pandas 3.
      { script: "accuracy.py", packages: { statsforecast: "statsforecast=2.0.3", pandas: "pandas=2" } },
      { ...PROTOCOL, source, out: peerFile, jobs: availableParallelism() },
    );
    const peerSeconds = Object.values(peer.seconds).reduce((sum, seconds) => sum + seconds);
    const backtests = publishedTables(out).backtests ?? [];
    const scores = await scoreBacktests({ source, backtests, peerFiles: [peerFile] });
    const coverage = scores.find(({ model }) => model === "auto")!.q90_coverage!;

    printTable(scores);
    console.log(`\nauto's q90 covers ${rounded(100 * coverage)}% of the actual values.`);
    console.log(
      `tracecast took ${rounded(ourSeconds)} s, statsforecast ${peer.version} ${rounded(peerSeconds)} s.`,
    );
    return {
      scores: Object.fromEntries(
        scores.map((score) => [
          score.model,
          { step_1: rounded(score.step_1), all_steps: rounded(score.all_steps) },
        ]),
      ),
      auto_q90_coverage: rounded(coverage),
      tracecast_s: rounded(ourSeconds),
      statsforecast_s: rounded(peerSeconds),
      statsforecast_version: peer.version,
      speedup: rounded(peerSeconds / ourSeconds),
    };
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

function printTable(scores: Score[]): void {
  const printRow = (model: string, first: string, all: string): void =>
    console.log(`${model.padEnd(26)}${first.padStart(8)}${all.padStart(12)}`);
  console.log("MAE over the 24-hour seasonal naive's, as a geometric mean over series. Lower is better.\n");
  printRow("model", "step 1", `steps 1-${PROTOCOL.horizon}`);
  for (const score of scores) printRow(score.model, score.step_1.toFixed(3), score.all_steps.toFixed(3));
}
