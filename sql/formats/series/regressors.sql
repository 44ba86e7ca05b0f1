-- The columns that `source.regressors` names, in each series' buckets. They run on past its last value.
-- Grain: one row per series, bucket and regressor.
WITH placed AS (
    SELECT unique_id, bucket_at(spec, bucket_number(spec, sampled_at)) AS ds, unnest(getvariable('source.regressors')) AS regressor, unnest(regressors) AS value
    FROM kept_samples
    JOIN grids AS spec USING (unique_id)
    ANTI JOIN unusable_series USING (unique_id)
)

SELECT unique_id::VARCHAR AS unique_id, ds::TIMESTAMPTZ AS ds, regressor::VARCHAR AS regressor, avg(value ORDER BY value)::DOUBLE AS value
FROM placed
GROUP BY ALL
ORDER BY ALL
