-- Each task that runs at one of `moments`, beside its peers as they stood then. No time after the cutoff is looked at.
-- Grain: one row per job, cutoff and running task.
WITH seen AS (
    SELECT
        job_id, cutoff, task_index, attempt, machine_id, submits, limit_s * 1e6 AS limit_us,
        CASE
            WHEN state IS NULL OR ended_at <= cutoff AND state NOT IN ('evicted', 'requeued', 'resized') THEN 2
            WHEN started_at <= cutoff AND coalesce(ended_at > cutoff, true) THEN 1
            ELSE 0
        END::TINYINT AS phase,
        CASE WHEN ended_at <= cutoff THEN round(duration_s * 1e6)::BIGINT END AS ended_us,
        CASE WHEN phase = 1 THEN epoch_us(least(cutoff, suspended_at)) - epoch_us(started_at) END AS open_us
    FROM moments
    JOIN (FROM attempts SEMI JOIN moments USING (job_id)) USING (job_id)
    WHERE least(submitted_at, started_at, ended_at) <= cutoff AND (task_index IS NOT NULL OR state = 'waiting')
),

lives AS MATERIALIZED (
    SELECT
        job_id, cutoff, task_index,
        -- A long range of pending tasks is one row.
        CASE WHEN task_index IS NULL THEN sum(submits) ELSE 1 END::BIGINT AS copies,
        arg_max(phase, attempt) = 1 AS is_running,
        coalesce(arg_max(phase, attempt) = 2, false) AS has_ended,
        count(ended_us) AS earlier_attempts,
        arg_max_null(machine_id, attempt) AS machine_id,
        arg_max_null(open_us / limit_us, attempt) AS limit_share,
        CASE WHEN is_running THEN coalesce(sum(ended_us), 0) + arg_max(open_us, attempt) ELSE sum(ended_us) END::BIGINT AS run_us,
        -- The longest that it can come to, which is null without a bound.
        CASE
            WHEN has_ended THEN coalesce(run_us, 0)
            WHEN is_running THEN run_us + arg_max_null(CASE WHEN limit_us >= open_us THEN limit_us - open_us END, attempt)
        END::BIGINT AS most_us
    FROM seen
    GROUP BY job_id, cutoff, task_index
),

peers AS (
    SELECT
        job_id, cutoff,
        sum(copies)::BIGINT AS tasks,
        count(run_us) AS tasks_started,
        count(*) FILTER (has_ended) AS tasks_ended,
        count(*) FILTER (is_running) AS tasks_running,
        count(*) - count(most_us) AS unbounded,
        sum(most_us) AS most_sum_us,
        median(run_us) FILTER (has_ended) AS ended_median_us,
        -- Tasks that have only just started pull the centre down, so that of the ended ones is its floor.
        CASE
            WHEN is_mean() THEN greatest(avg(run_us), avg(run_us) FILTER (has_ended))
            ELSE greatest(centre(CASE WHEN NOT is_mean() THEN run_us END), centre(CASE WHEN NOT is_mean() AND has_ended THEN run_us END))
        END AS centre_us,
        CASE WHEN tasks = count(*) THEN centre(CASE WHEN NOT is_mean() AND (run_us IS NOT NULL OR NOT has_ended) THEN coalesce(most_us, 1e30) END) END AS most_centre_us
    FROM lives
    GROUP BY job_id, cutoff
)

SELECT
    job_id, cutoff, task_index, machine_id, earlier_attempts, limit_share, tasks, tasks_started, tasks_ended, tasks_running,
    run_us / 1e6 AS running_s,
    centre_us / 1e6 AS peers_s,
    ended_median_us / 1e6 AS ended_median_s,
    coalesce(tasks_started >= getvariable('labels.min_peers') AND CASE
        WHEN NOT is_mean() THEN run_us > getvariable('labels.multiplier') * most_centre_us
        WHEN unbounded = (most_us IS NULL)::INTEGER
            THEN run_us::DOUBLE * tasks_started > getvariable('labels.multiplier') * (coalesce(most_sum_us, 0) - coalesce(most_us, 0) + run_us)
    END, false) AS is_certain
FROM lives
JOIN peers USING (job_id, cutoff)
WHERE is_running
