-- The attempts behind the series in `unique_ids`. Times are in buckets from the start of each one's first, and
-- infinite for what has not happened.
-- Grain: one row per series and cohort.
SELECT
    (list_position(getvariable('unique_ids'), unique_id) - 1)::INTEGER AS number,
    is_running::INTEGER AS is_running,
    coalesce((COLUMNS(['since', 'started', 'ended']) - epoch(first_ds)) / step_s, 'infinity')::DOUBLE,
    coalesce(limit_s / step_s, 'infinity')::DOUBLE AS time_limit,
    amount::DOUBLE AS amount
FROM series_index
JOIN series_cohorts AS cohort
    ON cohort.resource = series_index.resource AND cohort.group_by = series_index.group_by
    AND cohort.group_name IS NOT DISTINCT FROM series_index.group_name
WHERE list_contains(getvariable('unique_ids'), unique_id)
ORDER BY number, since, is_running, time_limit, started, ended
