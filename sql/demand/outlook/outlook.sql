-- Whether there is enough. Utilisation is the recent hours' mean over what is installed now. A resource is filling if
-- the mean of the seven days up to one ahead is expected to be full: by the hourly forecast, and then by the long-term one.
-- Grain: one row per resource and group.
WITH recent AS (
    SELECT
        resource, group_by, coalesce(group_name, '') AS group_name,
        count(held) FILTER (is_recent) AS hours,
        average(CASE WHEN is_recent THEN held END) AS held_mean,
        max(held) FILTER (is_recent) AS held_highest,
        average(CASE WHEN is_recent THEN queued END) AS queued_mean,
        held_mean * total(CASE WHEN is_recent THEN used END) / nullif(total(CASE WHEN is_recent AND used IS NOT NULL THEN held END), 0) AS used_mean,
        coalesce(bool_or(is_approximate) FILTER (is_recent), false) AS is_approximate,
        arg_max_null(held, bucket_start) FILTER (epoch_us(bucket_start) <= input_end_us()) IS NOT NULL AS knows_held,
        arg_max_null(queued, bucket_start) FILTER (epoch_us(bucket_start) <= input_end_us()) IS NOT NULL AS knows_queued
    FROM (SELECT *, bucket_start IN (SELECT bucket_start FROM recent_hours) AS is_recent FROM load_hourly)
    WHERE is_recent OR epoch_us(bucket_start) > input_end_us() - 3600000000
    GROUP BY ALL
),

sizes AS (
    -- What the input shows of machines after its last attempt was not known then.
    SELECT resource, group_by, group_name, installed, coalesce(from_at, '0001-01-01') AS from_at
    FROM installed
    WHERE source = 'setting' OR epoch_us(from_at) <= input_end_us()
),

held_series AS (
    SELECT unique_id, resource, group_by, coalesce(group_name, '') AS group_name FROM series_index WHERE measure IN ('held', 'used') AND grain = 'hourly'
),

expected AS (
    SELECT resource, group_by, group_name, day_start AS ds, average(mean) AS held
    FROM forecasts
    JOIN held_series USING (unique_id)
    JOIN summed_hours USING (ds)
    WHERE model = 'auto' AND is_whole_day
    GROUP BY resource, group_by, group_name, day_start
    HAVING count(mean) = any_value(hours_listed)
),

days AS (
    SELECT resource, group_by, coalesce(group_name, '') AS group_name, bucket_start AS ds, held, false AS is_ahead
    FROM load_daily
    WHERE is_complete AND bucket_start >= (SELECT min(bucket_start) FROM recent_hours)
    UNION ALL
    SELECT *, true FROM expected
    UNION ALL
    SELECT resource, group_by, group_name, ds, held, true
    FROM long_days
    LEFT JOIN (SELECT resource, group_by, group_name, max(ds) AS last_ds FROM expected GROUP BY ALL) USING (resource, group_by, group_name)
    WHERE ds > coalesce(last_ds, '-infinity')
    UNION ALL
    -- Without a forecast the load is taken to stay as it is for a week, which still shows what a planned cut will do.
    SELECT
        resource, group_by, group_name,
        timezone(getvariable('time_zone'), date_trunc('day', timezone(getvariable('time_zone'), make_timestamptz(input_end_us()))) + to_days(ahead::INTEGER)),
        held_mean, true
    FROM (FROM recent ANTI JOIN expected USING (resource, group_by, group_name) ANTI JOIN long_days USING (resource, group_by, group_name)), range(1, 8) AS week (ahead)
),

crossings AS (
    SELECT
        weeks.resource, weeks.group_by, weeks.group_name,
        min(ds) FILTER (week_mean >= getvariable('capacity.full') * installed) AS full_at,
        min(ds) FILTER (week_high >= getvariable('capacity.full') * installed) AS early_at,
        min(ds) FILTER (week_low >= getvariable('capacity.full') * installed) AS late_at,
        count(week_high) > 0 AS has_band,
        max(ds) AS last_at
    FROM (
        SELECT *, avg(days.held) OVER (PARTITION BY resource, group_by, group_name ORDER BY ds ROWS 6 PRECEDING) AS week_mean
        FROM days
        LEFT JOIN (SELECT * EXCLUDE (held) FROM long_days) USING (resource, group_by, group_name, ds)
    ) AS weeks
    ASOF JOIN sizes
        ON sizes.resource = weeks.resource AND sizes.group_by = weeks.group_by AND sizes.group_name = weeks.group_name AND ds >= from_at
    WHERE is_ahead
    GROUP BY weeks.resource, weeks.group_by, weeks.group_name
),

levels AS (
    SELECT
        resource, group_by, group_name,
        max(starts_at) FILTER (fold = 'final') AS level_from,
        max(level) FILTER (fold = 'final' AND period = 'day') AS level_day,
        max(level) FILTER (fold = 'final' AND period = 'week') AS level_week,
        1 - coverage(CASE WHEN period = 'day' THEN peak END, level + 1e-9) AS short_share,
        1 - coverage(CASE WHEN period = 'week' THEN peak END, level + 1e-9) AS short_share_week,
        count(DISTINCT starts_at) FILTER (period = 'day' AND peak IS NOT NULL) AS tested_days,
        max(periods) FILTER (fold = 'final' AND period = 'day') AS day_periods,
        max(periods) FILTER (fold = 'final' AND period = 'week') AS week_periods
    FROM peak_levels
    JOIN peak_margins USING (unique_id, period, fold)
    JOIN held_series USING (unique_id)
    GROUP BY ALL
),

judged AS (
    SELECT
        *,
        CASE
            WHEN held_mean >= getvariable('capacity.full') * installed THEN 'full'
            WHEN held_mean IS NOT NULL AND installed IS NOT NULL THEN CASE WHEN full_at IS NULL THEN 'enough' ELSE 'filling' END
        END AS status
    FROM recent
    LEFT JOIN present USING (resource, group_by, group_name)
    LEFT JOIN levels USING (resource, group_by, group_name)
    LEFT JOIN crossings USING (resource, group_by, group_name)
    LEFT JOIN (
        SELECT resource, group_by, group_name, arg_max(installed, from_at) AS installed FROM sizes WHERE epoch_us(from_at) <= input_end_us() GROUP BY ALL
    ) USING (resource, group_by, group_name)
)

SELECT
    resource::VARCHAR AS resource,
    group_by::VARCHAR AS group_by,
    nullif(group_name, '')::VARCHAR AS group_name,
    installed::DOUBLE AS installed,
    CASE WHEN knows_held THEN coalesce(held_now, 0) END::DOUBLE AS held_now,
    CASE WHEN knows_queued THEN coalesce(queued_now, 0) END::DOUBLE AS queued_now,
    (held_mean / nullif(installed, 0))::DOUBLE AS utilisation,
    wait_p95_s::DOUBLE AS wait_p95_s,
    level_day::DOUBLE AS level_day,
    CASE WHEN level_week IS NOT NULL THEN greatest(level_week, level_day) END::DOUBLE AS level_week,
    short_share::DOUBLE AS short_share,
    status::VARCHAR AS status,
    CASE WHEN status = 'filling' THEN timezone(getvariable('time_zone'), full_at) END::DATE AS full_on,
    CASE WHEN installed IS NOT NULL THEN held_mean > installed END::BOOLEAN AS is_overcommitted,
    make_timestamptz(input_end_us()) AS input_end,
    (SELECT min(bucket_start) FROM recent_hours) AS recent_from,
    hours::INTEGER AS hours,
    held_mean::DOUBLE AS held_mean,
    held_highest::DOUBLE AS held_highest,
    queued_mean::DOUBLE AS queued_mean,
    used_mean::DOUBLE AS used_mean,
    wait_mean_s::DOUBLE AS wait_mean_s,
    queued_longest_s::DOUBLE AS queued_longest_s,
    level_from::TIMESTAMPTZ AS level_from,
    short_share_week::DOUBLE AS short_share_week,
    coalesce(tested_days, 0)::INTEGER AS tested_days,
    is_approximate::BOOLEAN AS is_approximate,
    CASE WHEN status <> 'full' AND has_band THEN timezone(getvariable('time_zone'), least(early_at, full_at)) END::DATE AS full_on_early,
    CASE WHEN status = 'filling' AND late_at IS NOT NULL THEN timezone(getvariable('time_zone'), greatest(late_at, full_at)) END::DATE AS full_on_late,
    CASE WHEN status <> 'full' THEN timezone(getvariable('time_zone'), last_at) END::DATE AS forecast_until,
    is_backed(day_periods, getvariable('capacity.quantile'))::BOOLEAN AS is_day_backed,
    is_backed(week_periods, getvariable('capacity.quantile'))::BOOLEAN AS is_week_backed
FROM judged
ORDER BY resource, group_by <> 'all', group_by, group_name
