-- The attempts behind each series of load, for the models that start from what runs and waits at a cutoff.
-- Grain: one row per resource, group, state and set of times, in seconds since 1970.
SELECT
    resource, group_by, nullif(series_group, '') AS group_name, is_running,
    (getvariable('scope').phase_us + COLUMNS(['since', 'started', 'ended']) * (getvariable('scope').step_us // 8)) / 1e6,
    time_limit * (getvariable('scope').step_us // 8) / 1e6 AS limit_s,
    sum(amount) AS amount
FROM load_cohorts
JOIN forecast_groups USING (resource, group_by, group_name)
GROUP BY resource, group_by, series_group, is_running, since, started, ended, time_limit
ORDER BY ALL
