import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readSeries } from "#dist/forecast/read-series.js";
import { type Boosting, fitForest, predictForest } from "#dist/models/trees/boosting.js";
import { boostingFor, type Rows, trainingRows } from "#dist/models/trees/trees.js";
import { datasetsOf } from "#dist/runner/datasets.js";
import { readStage } from "#dist/runner/work.js";
import { readRows, withDatabase } from "#dist/tables/database.js";
import { publishedTables } from "#dist/tables/published.js";
import { queriesIn } from "#dist/tables/query.js";
import { type Figures, rounded } from "./benchmark.js";
import { runPythonPeer } from "./python-peer.js";
import { realFile } from "./real-file.js";
import { timeRun } from "./timed-run.js";

const SERIES = "cpu_held_hourly";
/** Of each band's rows, the last are held out. */
const TEST_SHARE = 0.2;

const SCORES = `
  WITH held AS (SELECT bucket_start, held FROM load_hourly WHERE resource = 'cpu' AND group_by = 'all')
  SELECT
    model,
    round(sum(abs(y - yhat)) FILTER (step = 1) / sum(abs(y - last.held)) FILTER (step = 1), 3) AS step_1,
    round(sum(abs(y - yhat)) FILTER (step <= 24) / sum(abs(y - yesterday.held)) FILTER (step <= 24), 3) AS steps_1_to_24,
    round(sum(mean) / sum(y), 3) AS mean_over_actual
  FROM backtests
  JOIN held AS last ON last.bucket_start = cutoff
  JOIN held AS yesterday ON yesterday.bucket_start = ds - INTERVAL 24 HOUR
  WHERE unique_id = '${SERIES}' AND y IS NOT NULL
  GROUP BY model
  ORDER BY steps_1_to_24`;

interface Band {
  settings: Boosting;
  train: Rows;
  test: Rows;
}

interface Fitted {
  seconds: number;
  mae: number;
}

/** Backtests what KTH's cluster holds, and fits our trees and LightGBM's to the same rows. */
export async function benchmarkLoad(): Promise<Figures> {
  const out = await mkdtemp(join(tmpdir(), "tracecast-load-"));
  try {
    // The networks forecast only requests.
    const settings = ["--set", "backtest.buckets=1344", "--set", "network.epochs=1"];
    timeRun("swf", realFile("swf/KTH-SP2.swf.gz"), out, [...settings, "--select", "+backtests", "--quiet"]);
    const scores = await withDatabase({ views: publishedTables(out) }, (db) => readRows(db, SCORES));
    console.table(scores);

    const bands = await bandsOf(out);
    const ours = bands.map(fitOurs);
    const peer = runPythonPeer<{ version: string; bands: Fitted[] }>(
      { script: "load.py", packages: { lightgbm: "lightgbm", numpy: "numpy" } },
      bands,
    );
    const [ourSeconds, peerSeconds] = [ours, peer.bands].map((fits) =>
      fits.reduce((sum, { seconds }) => sum + seconds, 0),
    );
    return {
      scores,
      mae_over_lightgbm: ours.map(({ mae }, band) => rounded(mae / peer.bands[band]!.mae)),
      tracecast_s: rounded(ourSeconds!),
      lightgbm_s: rounded(peerSeconds!),
      lightgbm_version: peer.version,
      speedup: rounded(peerSeconds! / ourSeconds!),
    };
  } finally {
    await rm(out, { recursive: true, force: true });
  }
}

async function bandsOf(out: string): Promise<Band[]> {
  const views = datasetsOf(["series", "series_index", "folds"].flatMap((stage) => readStage(out, stage)!));
  const queries = ["series", "versions", "calendar", "cohorts"].map((name) =>
    queriesIn("forecast/series").read(`read_${name}`),
  );
  const variables = { unique_ids: [SERIES], hindsight: false };
  const [series] = await withDatabase({ views, variables }, (db) => readSeries(db, queries));
  return trainingRows(series!.history, { horizon: 192, seasons: series!.seasons }).rows.map(
    ({ inputs, targets }, band) => {
      const [width, split] = [inputs.length / targets.length, Math.round((1 - TEST_SHARE) * targets.length)];
      return {
        settings: boostingFor(band, split),
        train: { inputs: inputs.slice(0, split * width), targets: targets.slice(0, split) },
        test: { inputs: inputs.slice(split * width), targets: targets.slice(split) },
      };
    },
  );
}

function fitOurs({ settings, train, test }: Band): Fitted {
  const [inputs, targets] = [Float64Array.from(train.inputs), Float64Array.from(train.targets)];
  const start = performance.now();
  const forest = fitForest(inputs, targets, settings);
  const seconds = (performance.now() - start) / 1000;
  const predicted = predictForest(forest, Float64Array.from(test.inputs), test.targets.length);
  const errors = test.targets.map((target, row) => Math.abs(target - predicted[row]!));
  return { seconds, mae: errors.reduce((sum, error) => sum + error) / errors.length };
}
