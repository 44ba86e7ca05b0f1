-- Each series with what to plan for and how its forecasts fared. Users' own come first, the largest first. One has
-- ended if the others go on for over a day and three of its steps.
-- Grain: one row per series.
WITH indexed AS (
    SELECT
        *,
        max(last_ds) OVER alike + to_seconds(min(step_s) OVER alike) AS input_end,
        measure IS NULL AND last_ds + to_seconds(step_s + greatest(86400, 3 * step_s)) < input_end AS has_ended,
        timezone(getvariable('time_zone'), input_end - INTERVAL 1 SECOND)::DATE AS today
    FROM series_index
    WHERE part_of IS NULL AND coalesce(measure = 'requested' OR unique_id = trained_id, true) OR list_contains(getvariable('chosen.series'), unique_id)
    WINDOW alike AS (PARTITION BY measure IS NULL)
),

ahead AS (
    SELECT unique_id, step_s, ds, level, coalesce(mean, yhat) AS expected, timezone(getvariable('time_zone'), ds)::DATE - today AS day
    FROM forecasts
    JOIN indexed USING (unique_id)
    LEFT JOIN capacity USING (unique_id, ds, step)
    WHERE model = 'auto' AND NOT has_ended AND ds + to_seconds(step_s) > input_end
),

plans AS (
    SELECT
        unique_id,
        max(abs(expected)) AS size,
        max(ds) AS until_ds,
        max(level) FILTER (day = 0 AND step_s < 86400) AS level_today,
        -- A period counts only if the forecast reaches its end.
        CASE WHEN any_value(step_s) <= 86400 THEN max(timezone(getvariable('time_zone'), ds + to_seconds(step_s))::DATE - timezone(getvariable('time_zone'), ds)::DATE + day) - 1 END AS whole_days,
        CASE WHEN whole_days >= 1 THEN max(level) FILTER (day = 1) END AS level_tomorrow,
        CASE WHEN whole_days >= 7 THEN max(level) FILTER (day BETWEEN 1 AND 7) END AS level_week,
        CASE WHEN level_week IS NULL AND (level_tomorrow IS NULL OR max(day) > 1) THEN max(level) END AS level_ahead
    FROM ahead
    GROUP BY unique_id
),

records AS (
    SELECT
        unique_id,
        round(max(wape) FILTER (model = 'auto') / 100, 6) AS error_share,
        max(mae) FILTER (model = 'auto') AS mae,
        min(mae) FILTER (model IN ('naive', 'seasonal_naive')) AS naive_mae
    FROM leaderboard
    GROUP BY unique_id
)

SELECT
    unique_id AS series, resource, measure, group_by, coalesce(group_name, '(none)') AS group_name, step_s, last_ds, has_ended, gaps, today, until_ds,
    level_today, level_tomorrow, level_week, level_ahead,
    error_share, CASE WHEN naive_mae > 0 THEN round(mae / naive_mae, 6) WHEN mae = 0 THEN 1 END AS vs_naive, coalesce(mae > naive_mae, false) AS loses,
    short_share, slack, rule_short_share, rule_slack, count(*) OVER () AS all_series
FROM indexed
LEFT JOIN plans USING (unique_id)
LEFT JOIN records USING (unique_id)
LEFT JOIN capacity_scores USING (unique_id)
WHERE len(getvariable('chosen.series')) = 0 OR list_contains(getvariable('chosen.series'), unique_id)
ORDER BY
    measure IS NOT NULL, group_by <> 'all', list_position(['held', 'used', 'queued'], measure), list_position(['cpu', 'gpu', 'memory'], resource),
    CASE WHEN measure IS NOT NULL THEN step_s END, size DESC, unique_id
LIMIT 10000
