-- What every batch of load has to know of the input as a whole.
-- Grain: one row.
WITH input AS (
    SELECT max(ends_at) AS ends_at FROM coverage
)

SELECT
    epoch_us(ends_at) AS input_end_us,
    list_sort(list_distinct(['all'] || getvariable('sized_groups') || coalesce(
        getvariable('load.group_by')::VARCHAR[],
        (SELECT ['partition'] FROM batch_totals, unnest(partitions) AS listed (name) HAVING count(DISTINCT name) BETWEEN 2 AND 12),
        []
    ))) AS groupings,
    CASE getvariable('forecast.grain') WHEN '5min' THEN 300000000 ELSE 3600000000 END::BIGINT AS step_us,
    -- Quarters divide the hours of every time zone.
    least(step_us, 900000000)::BIGINT AS slot_us,
    -- Where in UTC's hour the local ones begin.
    (epoch_us(timezone(getvariable('time_zone'), date_trunc('day', timezone(getvariable('time_zone'), ends_at)))) % step_us)::BIGINT AS phase_us
FROM input
