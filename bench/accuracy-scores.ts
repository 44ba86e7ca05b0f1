import { literalPattern, readRows, withDatabase } from "#dist/tables/database.js";

/** What `pipelines/series.yaml` does with 672 hours: it trains on 504, which leaves these. */
export const PROTOCOL = { cutoffs: 145, stride: 1, horizon: 24 };

export interface BacktestFiles {
  /** The CSV of series that both sides were given. */
  source: string;
  /** The Parquet files of our `backtests` table. */
  backtests: string[];
  /** The CSVs that the peers wrote. */
  peerFiles: string[];
}

export interface Score {
  model: string;
  step_1: number;
  all_steps: number;
  q90_coverage: number | null;
  points: number;
  expected_points: number;
}

// Actual values and the yardstick come from the source, so neither side's own bookkeeping affects its score.
const SCORES = `
SET memory_limit = '1GB';
WITH actuals AS MATERIALIZED (
  SELECT unique_id, ds::TIMESTAMPTZ AS ds, y,
    abs(y - lag(y, 24) OVER (PARTITION BY unique_id ORDER BY ds)) AS yardstick,
    date_diff('hour', ds, max(ds) OVER (PARTITION BY unique_id)) AS hours_left
  FROM read_csv(getvariable('source'))
),
forecasts AS (
  SELECT unique_id, model, ds, step, yhat, q90 FROM backtests
  UNION ALL
  SELECT unique_id, model, ds::TIMESTAMPTZ, date_diff('hour', cutoff, ds), yhat, NULL
  FROM read_csv(getvariable('peerFiles'))
),
errors AS (
  SELECT model, unique_id, step, abs(y - yhat) AS error, yardstick, (y <= q90)::INTEGER AS covered
  FROM forecasts
  JOIN actuals USING (unique_id, ds)
  WHERE hours_left + step - getvariable('horizon') IN (SELECT unnest(range(getvariable('cutoffs'))) * getvariable('stride'))
),
by_series AS (
  SELECT model, count(error) AS points, avg(covered) AS q90_coverage, sum(error) / sum(yardstick) AS all_steps,
    sum(error) FILTER (step = 1) / sum(yardstick) FILTER (step = 1) AS step_1
  FROM errors
  GROUP BY model, unique_id
)
SELECT model, geomean(CASE WHEN step_1 > 0 AND isfinite(step_1) THEN step_1 END) AS step_1, geomean(all_steps) AS all_steps, avg(q90_coverage) AS q90_coverage,
  sum(points)::INTEGER AS points,
  ((SELECT count(DISTINCT unique_id) FROM actuals) * getvariable('cutoffs') * getvariable('horizon'))::INTEGER
    AS expected_points
FROM by_series
GROUP BY model
ORDER BY all_steps DESC, model`;

/** Each series' MAE over the 24-hour seasonal naive's, as a geometric mean over series. The worst comes first. */
export async function scoreBacktests(
  { source, backtests, peerFiles }: BacktestFiles,
  protocol = PROTOCOL,
): Promise<Score[]> {
  const variables = { ...protocol, source: literalPattern(source), peerFiles: peerFiles.map(literalPattern) };
  const scores = await withDatabase({ views: { backtests }, variables }, (db) => readRows<Score>(db, SCORES));
  for (const { model, points, expected_points } of scores) {
    if (points !== expected_points) {
      throw new Error(
        `${model} forecast ${points} of the protocol's ${expected_points} points, so its score is not comparable. ` +
          "Look above for a skipped series or a failed fit.",
      );
    }
  }
  return scores;
}

const COVERAGE = `
SELECT avg(covered) AS overall, quantile_disc(covered, 0.05) AS worst_twentieth
FROM (SELECT avg((y <= q95)::INTEGER) AS covered FROM backtests WHERE model = 'auto' GROUP BY unique_id)`;

/** The share of actuals under `auto`'s q95: over all series, and what 19 in 20 of them reach. */
export async function coverageBySeries(
  backtests: string[],
): Promise<{ overall: number; worst_twentieth: number }> {
  const rows = await withDatabase({ views: { backtests } }, (db) =>
    readRows<{ overall: number; worst_twentieth: number }>(db, COVERAGE),
  );
  return rows[0]!;
}
