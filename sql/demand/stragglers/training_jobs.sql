-- The latest ended jobs that each model learns from. Models are trained daily, and more often in the input's first hours.
-- Those times do not depend on where the input ends, so a backtest has the model that a run would have had.
-- Grain: one row per time of training and job.
WITH times AS (
    SELECT date_trunc('hour', (SELECT min(submitted_at) FROM jobs)) + to_hours(unnest([1, 2, 4, 8, 16])) AS hour
    UNION
    SELECT unnest(generate_series(date_trunc('day', backtest_from) - INTERVAL 1 DAY, as_of, INTERVAL 1 DAY)) FROM straggler_span
),

trainings AS (
    -- Between two cutoffs, so that an input which ends just short of one has that cutoff's model.
    SELECT hour + INTERVAL 5 MINUTE AS trained_at
    FROM times, straggler_span
    WHERE trained_at <= as_of
    QUALIFY coalesce(lead(trained_at) OVER (ORDER BY hour) > backtest_from, true)
),

latest AS (
    SELECT trained_at, job_id, labelled_at
    FROM trainings
    JOIN jobs ON labelled_at <= trained_at
    WHERE tasks >= least_tasks() AND duration_mean_s IS NOT NULL
    WINDOW newest_first AS (PARTITION BY trained_at ORDER BY labelled_at DESC, job_id)
    QUALIFY row_number() OVER newest_first <= 1000 AND (sum(tasks) OVER newest_first <= 100000 OR row_number() OVER newest_first <= 40)
)

SELECT
    trained_at::TIMESTAMPTZ AS trained_at,
    job_id,
    (ntile(blocks()) OVER (PARTITION BY trained_at ORDER BY labelled_at, job_id) - 1)::INTEGER AS block
FROM latest
QUALIFY count(*) OVER (PARTITION BY trained_at) >= 20
ORDER BY trained_at, job_id
