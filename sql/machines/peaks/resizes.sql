-- The parts of a day that came before a machine was resized on it. `ratio` turns their readings into those of the day's last size.
-- Grain: one row per machine, metric and such part.
WITH changes AS (
    SELECT
        machine_id, metric,
        from_us AS until_us,
        lag(from_us) OVER own AS since_us,
        lag(size / capacity) OVER own AS before,
        size / capacity AS after
    FROM machine_sizes
    WINDOW own AS (PARTITION BY machine_id, metric ORDER BY from_us)
    QUALIFY since_us IS NOT NULL
),

dated AS (
    SELECT *, epoch_us(timezone(getvariable('time_zone'), date_trunc('day', timezone(getvariable('time_zone'), make_timestamptz(until_us))))) AS midnight_us FROM changes
)

SELECT
    machine_id::VARCHAR AS machine_id,
    metric::VARCHAR AS metric,
    greatest(since_us, midnight_us)::BIGINT AS from_us,
    until_us::BIGINT AS until_us,
    (before / arg_max(after, until_us) OVER (PARTITION BY machine_id, metric, midnight_us))::DOUBLE AS ratio
FROM dated
QUALIFY ratio <> 1 AND until_us > midnight_us
ORDER BY machine_id, metric, from_us
