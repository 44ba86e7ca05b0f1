-- A digest of all that a training reads of each series, so that a change to one series retrains no other.
-- Grain: one row per series.
WITH parts AS (
    SELECT unique_id, fingerprint(series) AS digest FROM series GROUP BY unique_id
    UNION ALL
    SELECT unique_id, fingerprint(folds) FROM folds GROUP BY unique_id
    UNION ALL
    SELECT unique_id, fingerprint(series_index) FROM series_index GROUP BY unique_id
    UNION ALL
    SELECT unique_id, fingerprint(event_buckets) FROM event_buckets GROUP BY unique_id
    UNION ALL
    SELECT unique_id, digest
    FROM series_index
    JOIN (SELECT grain, fingerprint(timeline) AS digest FROM timeline GROUP BY grain) USING (grain)
)

SELECT unique_id::VARCHAR AS unique_id, fingerprint(digest)::VARCHAR AS digest, unique_id IN (SELECT unique_id FROM regressors) AS has_regressors
FROM parts
GROUP BY unique_id
ORDER BY unique_id
