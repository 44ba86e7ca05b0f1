-- Joins each instance to its task's plan. A first attempt is requested when the task starts, and a retry when it
-- starts itself. Instances that the plan counts and no row shows remain requests, and leave their job unlabelled,
-- as does the lack of a plan.
-- Grain: one row per attempt, and one per job for the instances that are missing.
WITH plans AS (
    FROM batch_attempts
    WHERE job_id IS NOT NULL
    QUALIFY row_number() OVER (PARTITION BY job_id ORDER BY submit_us, submits DESC, cpu DESC, memory DESC) = 1
),

instance_rows AS MATERIALIZED (
    SELECT *, attempt = min(attempt) OVER (PARTITION BY job_id, task) AS is_first
    FROM instances
    SEMI JOIN batch_jobs USING (job_id)
    QUALIFY row_number() OVER (
        PARTITION BY job_id, task, attempt ORDER BY has_ended DESC, end_us DESC, start_us DESC, cpu_used, memory_used,
            cpu_peak, memory_peak, machine_id
    ) = 1
),

dated AS (
    -- A start of 0 is unknown, but for a task that was itself over in the trace's first hour.
    SELECT listed.* REPLACE (CASE WHEN listed.start_us <> unix_us(0) OR plan.submit_us = unix_us(0) AND listed.end_us < unix_us(3600) THEN listed.start_us END AS start_us),
        listed.start_us = unix_us(0) AS starts_at_zero
    FROM instance_rows AS listed
    LEFT JOIN plans AS plan USING (job_id)
),

backups AS (
    -- An instance that runs long gets a second one, and the loser is interrupted. That held resources, and took no more time.
    SELECT DISTINCT job_id, task, loser.attempt, true AS is_backup
    FROM dated AS loser
    JOIN dated AS winner USING (job_id, task)
    WHERE loser.outcome = 'evicted' AND winner.outcome IS DISTINCT FROM 'evicted' AND winner.start_us < loser.end_us AND loser.start_us < winner.end_us
),

seen AS (
    SELECT job_id, count(*) AS instances FROM instance_rows WHERE is_first GROUP BY job_id
)

SELECT
    listed.job_id,
    listed.task,
    listed.attempt::BIGINT AS ordinal,
    CASE
        WHEN is_first THEN coalesce(CASE WHEN plan.submit_us > unix_us(0) OR listed.start_us < unix_us(3600) THEN plan.submit_us END, listed.start_us, listed.end_us, plan.submit_us)
        ELSE greatest(plan.submit_us, listed.start_us)
    END AS submit_us,
    listed.start_us,
    listed.end_us,
    CASE WHEN listed.end_us >= listed.start_us AND is_backup IS NULL THEN listed.end_us - listed.start_us END AS duration_us,
    CASE WHEN listed.has_ended AND plan.submit_us IS NOT NULL THEN 'ended' ELSE 'open' END AS state,
    starts_at_zero AND listed.start_us IS NULL AS is_approximate,
    NOT (starts_at_zero AND listed.start_us IS NULL) AS is_queued,
    1::BIGINT AS submits,
    plan.cpu,
    plan.memory,
    listed.outcome,
    listed.cpu_used,
    listed.memory_used,
    listed.cpu_peak,
    listed.memory_peak,
    listed.machine_id,
    plan.name
FROM dated AS listed
LEFT JOIN plans AS plan USING (job_id)
LEFT JOIN backups ON backups.job_id = listed.job_id AND backups.task = listed.task AND backups.attempt = listed.attempt
WHERE coalesce(plan.submit_us, listed.start_us) IS NOT NULL
UNION ALL BY NAME
SELECT plans.* REPLACE (submits - coalesce(seen.instances, 0) AS submits)
FROM plans
LEFT JOIN seen USING (job_id)
WHERE plans.submits > coalesce(seen.instances, 0)
UNION ALL BY NAME
FROM batch_attempts WHERE job_id IS NULL
