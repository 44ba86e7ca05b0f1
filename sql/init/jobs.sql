-- What a first file of attempts holds, and what can be computed from it.
-- Grain: one row.
SELECT
    format(
        '{:,} requests from {} to {}.',
        sum(submits)::BIGINT, make_timestamp(min(first_submit_us))::DATE, make_timestamp(max(last_us))::DATE
    ) AS found,
    [
        result
        FOR result IN [
            CASE WHEN sum(timed_rows) > 0 THEN 'load, waits and waste, with forecasts and an outlook' END,
            'request series and forecasts for '
                || concat_ws(', ', 'cpu', CASE WHEN sum(memory) > 0 THEN 'memory' END, CASE WHEN sum(gpu) > 0 THEN 'gpu' END),
            CASE WHEN sum(timed_rows) > 0 THEN 'profiles of jobs and users' END,
            CASE WHEN sum(timed_rows) > 0 AND bool_or(has_peers) THEN
                'straggler labels: long tails' || CASE WHEN sum(measured_rows) > 0 THEN ' and resource-hungry tasks' ELSE '' END
            END
        ]
        IF result IS NOT NULL
    ] AS results,
    max(last_us) - min(first_us) < 2.5 * 86400e6 AS is_short
FROM file_totals
