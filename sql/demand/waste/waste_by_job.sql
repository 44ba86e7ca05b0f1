-- What each job held, used and lost. A straggler costs the time that it ran past its job's threshold, and its job
-- would have ended that much earlier, or with the next task to end.
-- Grain: one row per job, owner and account. Rows without a job share the null job.
WITH task_costs AS (
    SELECT
        job_id, task_index,
        CASE WHEN is_long_tail THEN round((duration_s - long_tail_numerator_us / long_tail_denominator / 1e6) * 1e6)::BIGINT WHEN NOT is_long_tail THEN 0 END
            AS excess_us,
        round(duration_s * 1e6)::BIGINT AS task_us
    FROM task_labels
    LEFT JOIN job_thresholds USING (job_id)
),

samples AS (
    -- Where use is sampled by task, its mean stands for each of the task's attempts.
    SELECT job_id, task_index, cpu_mean, memory_mean FROM tasks WHERE last_usage_us IS NOT NULL
),

measured AS (
    SELECT
        job_id, owner, account, state, held_until_us, excess_us, limit_s, duration_us, nodes,
        -- One that has not started has held what it asked for, for no time.
        CASE WHEN started_at IS NULL AND state IS NOT NULL THEN 0 ELSE held_us END AS held_us,
        coalesce(cpu_held, cpu) AS cpu_held, coalesce(memory_held, memory) AS memory_held, coalesce(gpu_held, gpu) AS gpu_held,
        cpu * CASE WHEN queued_until_us - queued_from_us IS NOT NULL THEN greatest(queued_until_us - queued_from_us, 0) END AS cpu_queued_us,
        CASE WHEN started_at IS NOT NULL THEN coalesce(cpu_used, cpu_mean) END AS cpu_use,
        CASE WHEN started_at IS NOT NULL THEN coalesce(memory_used, memory_peak, memory_mean) END AS memory_use,
        -- A task's attempts share its excess by their lengths.
        CASE WHEN excess_us > 0 THEN excess_us * (duration_us / task_us) ELSE excess_us END AS late_us
    FROM spans
    LEFT JOIN task_costs USING (job_id, task_index)
    LEFT JOIN samples USING (job_id, task_index)
),

sums AS (
    SELECT
        job_id, owner, account,
        count(*) AS attempts,
        hours(cpu_held * held_us) AS cpu_held_h,
        hours(memory_held * held_us) AS memory_held_h,
        hours(gpu_held * held_us) AS gpu_held_h,
        hours(nodes::DOUBLE * held_us) AS nodes_held_h,
        hours(cpu_queued_us) AS cpu_queued_h,
        hours(CASE WHEN cpu_use IS NOT NULL THEN cpu_held * held_us END) AS cpu_measured_h,
        hours(CASE WHEN cpu_held IS NOT NULL THEN cpu_use * held_us END) AS cpu_used_h,
        hours(CASE WHEN memory_use IS NOT NULL THEN memory_held * held_us END) AS memory_measured_h,
        hours(CASE WHEN memory_held IS NOT NULL THEN memory_use * held_us END) AS memory_used_h,
        hours(cpu_held * held_us * ended_as(state, ['failed'])) AS cpu_failed_h,
        hours(cpu_held * held_us * ended_as(state, ['timed_out'])) AS cpu_timed_out_h,
        hours(cpu_held * held_us * ended_as(state, ['evicted', 'requeued'])) AS cpu_evicted_h,
        hours(memory_held * held_us * ended_as(state, ['failed', 'timed_out', 'evicted', 'requeued'])) AS memory_lost_h,
        hours(gpu_held * held_us * ended_as(state, ['failed', 'timed_out', 'evicted', 'requeued'])) AS gpu_lost_h,
        hours(CASE WHEN duration_us IS NOT NULL AND limit_s < 1e12 THEN limit_s * 1e6 END) AS limit_h,
        hours(CASE WHEN limit_s < 1e12 THEN duration_us END) AS limited_run_h,
        hours(late_us) AS straggler_h,
        hours(cpu_held * late_us) AS straggler_cpu_h,
        max(held_until_us) FILTER (excess_us IS NOT NULL) AS ended_us,
        max(held_until_us - excess_us) AS punctual_us
    FROM measured
    GROUP BY job_id, owner, account
)

SELECT
    job_id,
    owner::VARCHAR AS owner,
    account::VARCHAR AS account,
    attempts::BIGINT AS attempts,
    COLUMNS('_h$')::DOUBLE,
    (cpu_used_h / nullif(cpu_measured_h, 0))::DOUBLE AS cpu_efficiency,
    (memory_used_h / nullif(memory_measured_h, 0))::DOUBLE AS memory_efficiency,
    (limited_run_h / nullif(limit_h, 0))::DOUBLE AS limit_share,
    CASE WHEN ended_us IS NOT NULL THEN greatest(ended_us - max(punctual_us) OVER (PARTITION BY job_id), 0) / 1e6 END::DOUBLE AS straggler_delay_s
FROM sums
ORDER BY job_id, owner, account
