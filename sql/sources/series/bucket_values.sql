-- Puts each sample in its series' nearest bucket, and averages those that share one.
-- Grain: one row per series and bucket number.
WITH numbered AS (
    SELECT
        unique_id, grain, ordinal, y,
        floor(0.5 + (
            epoch(CASE WHEN months > 0 OR step_s % 86400 = 0 THEN timezone(getvariable('time_zone'), sampled_at) ELSE sampled_at::TIMESTAMP END)
            - epoch(origin + to_months(phase_months))
        ) / step_s)::BIGINT AS n
    FROM samples
    JOIN grids USING (unique_id)
)

SELECT unique_id, grain, n, avg(y ORDER BY y)::DOUBLE AS y, (count(*) - 1)::INTEGER AS repeats
FROM numbered
GROUP BY unique_id, grain, n
ORDER BY unique_id, n
