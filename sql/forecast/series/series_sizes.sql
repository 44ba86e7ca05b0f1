-- What errors are measured against, and what no quantile goes below.
-- Grain: one row per series and fold.
SELECT
    unique_id, fold,
    avg(abs(y) ORDER BY ds)::DOUBLE AS typical,
    CASE WHEN min(y) >= 0 THEN 0 ELSE '-infinity'::DOUBLE END AS floor
FROM actuals
WHERE fold <> 'hindsight'
GROUP BY unique_id, fold
ORDER BY unique_id, fold
