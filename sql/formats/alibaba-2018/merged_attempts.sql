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

seen AS (
    SELECT job_id, count(*) AS instances FROM instance_rows WHERE is_first GROUP BY job_id
)

SELECT
    job_id,
    listed.task,
    listed.attempt::BIGINT AS ordinal,
    CASE
        WHEN is_first THEN coalesce(plan.submit_us, listed.start_us)
        ELSE greatest(plan.submit_us, listed.start_us)
    END AS submit_us,
    listed.start_us,
    listed.end_us,
    CASE WHEN listed.end_us >= listed.start_us THEN listed.end_us - listed.start_us END AS duration_us,
    CASE WHEN listed.has_ended AND plan.submit_us IS NOT NULL THEN 'ended' ELSE 'open' END AS state,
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
FROM instance_rows AS listed
LEFT JOIN plans AS plan USING (job_id)
WHERE coalesce(plan.submit_us, listed.start_us) IS NOT NULL
UNION ALL BY NAME
SELECT plans.* REPLACE (submits - coalesce(seen.instances, 0) AS submits)
FROM plans
LEFT JOIN seen USING (job_id)
WHERE plans.submits > coalesce(seen.instances, 0)
UNION ALL BY NAME
FROM batch_attempts WHERE job_id IS NULL
