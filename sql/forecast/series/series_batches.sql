-- Cuts the series into batches by the size of their backtests. Those of one resource and measure add up, so they stay together.
-- Grain: one row per batch.
WITH sized AS (
    SELECT
        unique_id, digest, resource, measure,
        observed + coalesce(cutoffs, 0) * getvariable('horizon') * CASE getvariable('forecast.effort') WHEN 'fast' THEN 2.5 ELSE 9 END AS size
    FROM series_index
    JOIN series_digests USING (unique_id)
    LEFT JOIN (FROM folds WHERE fold = 'backtest') USING (unique_id)
),

numbered AS (
    SELECT
        *,
        CASE
            WHEN measure IS NULL THEN (sum(size) OVER (PARTITION BY measure ORDER BY unique_id) - size)::BIGINT // 380000
            ELSE (sum(size) OVER (PARTITION BY measure IS NULL ORDER BY resource, measure) - sum(size) OVER (PARTITION BY resource, measure))::BIGINT // 1500000
        END AS number
    FROM sized
)

SELECT
    format('batch {:05d}', number::INTEGER)::VARCHAR AS batch,
    fingerprint(unique_id || digest)::VARCHAR AS digest,
    []::STRUCT(stage VARCHAR, unit VARCHAR)[] AS files,
    list(unique_id ORDER BY unique_id)::VARCHAR[] AS unique_ids
FROM numbered
-- The first is there without any series too.
FULL JOIN (SELECT 0 AS number) USING (number)
GROUP BY number
ORDER BY number
