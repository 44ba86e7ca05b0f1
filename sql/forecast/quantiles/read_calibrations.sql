-- What needs quantiles, at which positions, and the errors that it may borrow.
-- Grain: one row per series, model and fold.
WITH wanted AS (
    SELECT unique_id, model, fold, max(step) AS steps, list(DISTINCT calibrated_at ORDER BY calibrated_at) AS positions
    FROM point_forecasts
    WHERE is_listed AND fold <> 'validation'
    GROUP BY unique_id, model, fold
),

pools AS (
    SELECT grain, model, position, list(errors ORDER BY from_step) AS pool FROM error_pool GROUP BY grain, model, position
)

SELECT
    (row_number() OVER (ORDER BY unique_id, wanted.model, fold) - 1)::INTEGER AS number,
    unique_id, wanted.model, fold, steps, positions, typical, pool,
    list_contains(getvariable('median_models'), wanted.model) AS aims_at_median,
    -- Days are forecast from every hour.
    CASE WHEN series_index.grain = trained_grain THEN 1 ELSE 24 END AS positions_per_bucket
FROM wanted
JOIN series_sizes USING (unique_id, fold)
JOIN series_index USING (unique_id)
LEFT JOIN pools ON pools.grain = series_index.grain AND pools.model = wanted.model AND position <= positions[1]
ORDER BY number
