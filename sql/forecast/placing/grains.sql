-- How the buckets of each step found in the table are spaced. See `bucket_at`.
-- Grain: one row per grain.
SELECT grain, step_s, months, phase_months, is_local, origin, min(n) AS first_n, max(n) AS last_n, grain AS trained_grain
FROM bucket_values
JOIN grids USING (unique_id, grain)
ANTI JOIN unusable_series USING (unique_id)
WHERE NOT is_too_old
GROUP BY ALL
ORDER BY grain
