-- The series that cannot be forecast, since a regressor is not known through their horizon.
-- Grain: one row per such series.
WITH known AS (
    SELECT unique_id, regressor, count(*) AS buckets
    FROM regressors
    JOIN series_index USING (unique_id)
    JOIN timeline USING (grain, ds)
    WHERE value IS NOT NULL AND position - last_position BETWEEN 1 AND getvariable('horizon')
    GROUP BY ALL
)

SELECT
    unique_id,
    min(format(
        'the regressor {} is known for {} of the {} buckets after its last value. Add rows for those with y left empty, or lower forecast.horizon',
        regressor, coalesce(buckets, 0), getvariable('horizon')
    ))::VARCHAR AS reason
FROM series_index
-- The series of a user's SQL have none.
SEMI JOIN regressors USING (unique_id)
CROSS JOIN (SELECT unnest(getvariable('regressors')) AS regressor)
LEFT JOIN known USING (unique_id, regressor)
WHERE coalesce(buckets, 0) < getvariable('horizon')
GROUP BY unique_id
ORDER BY unique_id
