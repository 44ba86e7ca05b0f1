-- The records of jobs: Q queued, S started, R put back in the queue, E ended, D deleted, A aborted and M moved away.
-- An array's own records queue its tasks, and end those that never started.
-- Grain: one row per such line, and per line that is no record.
WITH split AS (
    SELECT *, epoch_us(try_strptime(stamp, '%m/%d/%Y %H:%M:%S')) AS wall_us
    FROM (
        SELECT ordinal, unnest(regexp_extract(line, '^([^;]*);(\w);([^;]*);?(.*)', ['stamp', 'kind', 'id', 'pairs']))
        FROM lines
        WHERE trim(line) <> ''
    )
),

stamped AS (
    SELECT
        *,
        -- A record that also has its time in seconds since 1970 shows the server's offset from UTC.
        round((wall_us - time_us_of(pairs, CASE kind WHEN 'S' THEN 'start' ELSE 'end' END)) / 9e8)::BIGINT * 900000000 AS shown_us,
        contains(id, '[]') AS is_array,
        [try_cast(bound AS BIGINT) FOR bound IN regexp_split_to_array(value_of(pairs, 'array_indices'), '[-:%]')] AS bounds,
        CASE WHEN kind IN ('S', 'E') AND abs(shown_us) <= 14 * 3.6e9 THEN shown_us END AS offset_us
    FROM split
)

SELECT
    ordinal,
    CASE WHEN kind = 'M' OR is_array AND kind = 'E' THEN 'D' ELSE kind END AS kind,
    pairs,
    regexp_extract(id, '^\d+') AS number,
    CASE
        WHEN NOT is_array THEN [coalesce(nullif(regexp_extract(id, '^\d+[\[-](\d+)', 1), ''), '0')]
        WHEN kind <> 'Q' THEN ['[]']
        WHEN bounds[2] - bounds[1] <= 1e5 THEN generate_series(bounds[1], bounds[2], greatest(bounds[3], 1))::VARCHAR[]
    END AS tasks,
    nullif(split_part(id, '.', 2), '') AS cluster,
    coalesce(
        wall_us - last_value(offset_us IGNORE NULLS) OVER (ORDER BY ordinal),
        wall_us - last_value(offset_us IGNORE NULLS) OVER (ORDER BY ordinal DESC),
        epoch_us(timezone(getvariable('time_zone'), make_timestamp(wall_us)))
    ) AS stamp_us,
    CASE
        WHEN wall_us IS NULL THEN 'it is no record of the form MM/DD/YYYY HH:MM:SS;type;job id;key=value'
        WHEN number = '' THEN 'the job id is no number'
        WHEN is_array THEN NULL
        WHEN kind IN ('S', 'E') AND coalesce(time_us_of(pairs, 'ctime'), time_us_of(pairs, 'qtime')) IS NULL THEN 'the record has no ctime'
        WHEN kind = 'E' AND time_us_of(pairs, 'end') IS NULL THEN 'the record has no end, so it may be cut short'
    END AS problem
FROM stamped
QUALIFY wall_us IS NULL OR kind IN ('Q', 'S', 'R', 'E', 'D', 'A', 'M') AND NOT (is_array AND kind IN ('S', 'R')) AND NOT regexp_matches(id, '^[RSM]\d')
