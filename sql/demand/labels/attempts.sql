-- Where every format with jobs ends. Each gives `numbered_attempts`, with those of these columns that it has.
-- Grain: one row per attempt of a task, or per request that names none.
WITH shaped AS (
    FROM numbered_attempts
    UNION ALL BY NAME
    SELECT
        NULL AS task, NULL AS gpu, NULL AS nodes, NULL AS limit_s, NULL AS account, NULL AS "partition", NULL AS qos,
        NULL AS priority, NULL AS cpu_used, NULL AS memory_used, NULL AS memory_peak, NULL AS is_approximate,
        NULL AS eligible_us, NULL AS is_queued, NULL AS suspended_us, NULL AS cpu_given, NULL AS memory_given, NULL AS gpu_given,
        NULL AS cpu_peak, NULL AS disk_read_gib, NULL AS disk_written_gib, NULL AS machine_id, NULL AS dumped_us
    WHERE false
)

SELECT
    job_id,
    task_index::INTEGER AS task_index,
    attempt::INTEGER AS attempt,
    make_timestamptz(submit_us) AS submitted_at,
    make_timestamptz(CASE WHEN is_queued IS NOT false THEN greatest(submit_us, eligible_us) END) AS queued_at,
    make_timestamptz(start_us) AS started_at,
    make_timestamptz(suspended_us) AS suspended_at,
    make_timestamptz(end_us) AS ended_at,
    CASE WHEN start_us >= submit_us AND is_queued IS NOT false THEN (start_us - submit_us) / 1e6 END::DOUBLE AS wait_s,
    (duration_us / 1e6)::DOUBLE AS duration_s,
    CASE
        WHEN state = 'open' THEN CASE WHEN start_us IS NULL THEN 'waiting' ELSE 'running' END
        WHEN state = 'lost' THEN state
        WHEN state IS NOT NULL THEN coalesce(outcome, state)
    END::VARCHAR AS state,
    cpu::DOUBLE AS cpu,
    memory::DOUBLE AS memory,
    gpu::DOUBLE AS gpu,
    CASE WHEN start_us IS NOT NULL THEN coalesce(cpu_given, cpu::DOUBLE) END::DOUBLE AS cpu_held,
    CASE WHEN start_us IS NOT NULL THEN coalesce(memory_given, memory::DOUBLE) END::DOUBLE AS memory_held,
    CASE WHEN start_us IS NOT NULL THEN coalesce(gpu_given, gpu::DOUBLE) END::DOUBLE AS gpu_held,
    nodes::INTEGER AS nodes,
    limit_s::DOUBLE AS limit_s,
    user_name::VARCHAR AS owner,
    account::VARCHAR AS account,
    "partition"::VARCHAR AS "partition",
    qos::VARCHAR AS qos,
    priority::INTEGER AS priority,
    nullif(task::VARCHAR, task_index::VARCHAR) AS task_name,
    cpu_used::DOUBLE AS cpu_used,
    memory_used::DOUBLE AS memory_used,
    memory_peak::DOUBLE AS memory_peak,
    submits::BIGINT AS submits,
    coalesce(is_approximate, false)::BOOLEAN AS is_approximate,
    cpu_peak::DOUBLE AS cpu_peak,
    disk_read_gib::DOUBLE AS disk_read_gib,
    disk_written_gib::DOUBLE AS disk_written_gib,
    CASE WHEN start_us IS NOT NULL THEN machine_id END::VARCHAR AS machine_id,
    make_timestamptz(dumped_us::BIGINT) AS dumped_at
FROM shaped
ORDER BY job_id, task_index, attempt, CASE WHEN attempt IS NULL THEN (submit_us, start_us, end_us, shaped.cpu, shaped.memory, user_name)::VARCHAR END
