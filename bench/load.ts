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

/** The rule gets the least margin at which it is short no more often than our level. */
const LEVELS = `
  WITH hours AS (SELECT ds, y FROM series WHERE unique_id = '${SERIES}' AND as_of = ds),
  levels AS (
    SELECT 'mean of a day' AS level_of, y, level, rule_level / 1.15 AS p90
    FROM capacity_levels JOIN backtests USING (unique_id, cutoff, ds)
    WHERE unique_id = 'cpu_held_daily' AND model = 'auto' AND fold = 'backtest' AND y IS NOT NULL
    UNION ALL
    SELECT 'busiest hour of a day', peak, level, (SELECT quantile_cont(y, 0.9) FROM hours WHERE ds <= cutoff AND ds > cutoff - INTERVAL 8 DAY)
    FROM peak_levels
    WHERE unique_id = '${SERIES}' AND period = 'day' AND peak IS NOT NULL
  ),
  margins AS (
    SELECT
      level_of, margin,
      avg((y > level + 1e-9)::INTEGER) AS short, sum(greatest(level - y, 0)) / sum(y) AS slack,
      avg((y > p90 * (1 + margin / 100))::INTEGER) AS rule_short, sum(greatest(p90 * (1 + margin / 100) - y, 0)) / sum(y) AS rule_slack
    FROM levels, range(100) AS percents (margin)
    GROUP BY ALL
  )
  SELECT level_of, round(arg_min(COLUMNS('.*(short|slack)'), margin), 3) AS '\\0' FROM margins WHERE rule_short <= short GROUP BY ALL ORDER BY ALL`;

const LONG_TERM = `
  SELECT
    (days_ahead // 30 + 1)::INTEGER AS month,
    round(sum(abs(y - mean)) / sum(abs(y - naive)), 2) AS over_last_week,
    round(avg((y BETWEEN q10 AND q90)::INTEGER), 2) AS in_band
  FROM long_term_backtests
  WHERE unique_id = '${SERIES}' AND period = 'week' AND days_ahead < 180
  GROUP BY ALL
  ORDER BY ALL`;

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
    timeRun("swf", realFile("swf/KTH-SP2.swf.gz"), out, [...settings, "--quiet"]);
    const read = (sql: string): Promise<object[]> =>
      withDatabase({ views: publishedTables(out) }, (db) => readRows(db, sql));
    const [scores, levels, long_term] = [await read(SCORES), await read(LEVELS), await read(LONG_TERM)];
    for (const rows of [scores, levels, long_term]) console.table(rows);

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
      levels,
      long_term,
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
