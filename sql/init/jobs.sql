-- What a log of attempts holds, and what can be computed from it.
-- Grain: one row.
WITH shown AS (
    SELECT [coalesce(cell, '') FOR cell IN [
        job_id, owner, strftime(timezone(getvariable('time_zone'), submitted_at), '%Y-%m-%d %H:%M:%S'),
        printf('%.10g', wait_s), printf('%.10g', duration_s), printf('%.6g', cpu), printf('%.6g', memory), printf('%.6g', gpu), nodes::VARCHAR
    ]] AS cells
    FROM attempts
    ORDER BY submitted_at, job_id, task_index
    LIMIT 3
),

totals AS (
    SELECT
        sum(submits)::BIGINT AS requests,
        timezone(getvariable('time_zone'), min(submitted_at))::DATE AS first_day,
        timezone(getvariable('time_zone'), max(submitted_at))::DATE AS last_day,
        epoch(max(submitted_at)) - epoch(min(submitted_at)) AS span_s,
        nullif(concat_ws(', ', CASE WHEN sum(cpu) > 0 THEN 'cpu' END, CASE WHEN sum(memory) > 0 THEN 'memory' END, CASE WHEN sum(gpu) > 0 THEN 'gpu' END), '') AS resources,
        bool_or(started_at IS NOT NULL AND ended_at IS NOT NULL) AS has_load
    FROM attempts
)

SELECT
    format('{:,} requests from {} to {}.', requests, first_day, last_day) AS found,
    [['job', 'owner', 'submitted', 'wait_s', 'duration_s', 'cpu', 'memory', 'gpu', 'nodes']] || (SELECT list(cells) FROM shown) AS rows,
    [
        result
        FOR result IN [
            CASE WHEN has_load THEN 'load, waits and waste, with forecasts and an outlook' END,
            'request series and forecasts for ' || resources,
            CASE WHEN timed_rows > 0 THEN 'profiles of jobs and users' END,
            CASE WHEN timed_rows > 0 AND has_peers THEN
                'straggler labels: long tails' || CASE WHEN measured_rows > 0 THEN ' and resource-hungry tasks' ELSE '' END
            END
        ]
        IF result IS NOT NULL
    ] AS results,
    span_s,
    covered_us < 2.5 * 86400e6 AS is_short
FROM totals, (
    SELECT sum(timed_rows) AS timed_rows, sum(measured_rows) AS measured_rows, bool_or(has_peers) AS has_peers, max(last_us) - min(first_us) AS covered_us
    FROM file_totals
)
