-- Every tenth minute in the life of each labelled job, as far back as five million tasks at cutoffs allow.
-- Grain: one row per job and cutoff.
WITH alive AS (
    SELECT job_id, tasks, unnest(generate_series(
        time_bucket(INTERVAL 10 MINUTE, greatest(submitted_at, backtest_from) - INTERVAL 1 MICROSECOND) + INTERVAL 10 MINUTE,
        least(ended_at, as_of),
        INTERVAL 10 MINUTE
    )) AS cutoff
    FROM jobs, straggler_span
    WHERE is_complete AND tasks >= least_tasks() AND ended_at >= backtest_from
)

SELECT job_id, cutoff
FROM alive
QUALIFY sum(tasks) OVER (ORDER BY cutoff DESC) <= 5e6
