-- The attempts that one file lists. Every format with a row per attempt parses its rows into these columns, as `parsed_rows`.
-- Grain: one row per attempt of a task. A row without a task stands for `submits` requests whose tasks are not listed.
WITH valid AS (
    SELECT * REPLACE (
        submit_us - coalesce(submit_back, 0) AS submit_us,
        start_us - coalesce(start_back, 0) AS start_us,
        end_us - coalesce(end_back, 0) AS end_us,
        suspended_us - coalesce(start_back, 0) AS suspended_us,
        eligible_us - CASE
            WHEN hour_holding(eligible_us) IS NOT NULL AND (eligible_us = submit_us AND submit_back > 0 OR eligible_us > start_us - start_back) THEN hour_us() ELSE 0
        END AS eligible_us,
        duration_us + CASE WHEN elapsed_us IS NULL THEN coalesce(start_back - end_back, 0) ELSE 0 END AS duration_us,
        is_approximate OR is_unclear AS is_approximate
    )
    FROM valid_rows
    LEFT JOIN passes USING (ordinal)
)

SELECT
    job_id::VARCHAR AS job_id,
    task::VARCHAR AS task,
    getvariable('unit')::VARCHAR AS file,
    -- The newest time in the file tells which of two dumps is the later, whatever their names.
    (
        SELECT coalesce(max(at_us) FILTER (at_us <= future_us()), max(at_us))
        FROM (SELECT greatest(submit_us, start_us, end_us) AS at_us FROM valid)
    )::BIGINT AS file_us,
    ordinal::BIGINT AS ordinal,
    submit_us::BIGINT AS submit_us,
    -- A row without a submit was running when the file begins.
    CASE WHEN submit_us IS NULL THEN (SELECT min(least(submit_us, start_us, end_us)) FROM valid) ELSE start_us END::BIGINT AS start_us,
    end_us::BIGINT AS end_us,
    CASE WHEN duration_us >= 0 THEN duration_us END::BIGINT AS duration_us,
    coalesce(duration_us < 0, false)::BOOLEAN AS is_reversed,
    -- `open`, `requeued`, `ended`, or `revoked` for a copy that another cluster ran. Null where the file cannot tell.
    state::VARCHAR AS state,
    submits::BIGINT AS submits,
    cpu::DECIMAL(38, 12) AS cpu,
    memory::DECIMAL(38, 12) AS memory,
    gpu::DECIMAL(38, 12) AS gpu,
    cpu_used::DOUBLE AS cpu_used,
    memory_used::DOUBLE AS memory_used,
    user_name::VARCHAR AS user_name,
    name::VARCHAR AS name,
    cluster::VARCHAR AS cluster,
    -- Until then the job may gain more tasks.
    closes_us::BIGINT AS closes_us,
    -- How it ended: `completed`, `failed`, `timed_out`, `evicted`, `cancelled`, or `resized` if the next row goes on from it.
    outcome::VARCHAR AS outcome,
    CASE WHEN nodes BETWEEN 1 AND 1e9 THEN nodes END::INTEGER AS nodes,
    CASE WHEN limit_s > 0 THEN limit_s END::DOUBLE AS limit_s,
    nullif(account::VARCHAR, '') AS account,
    nullif("partition"::VARCHAR, '') AS "partition",
    nullif(qos::VARCHAR, '') AS qos,
    eligible_us::BIGINT AS eligible_us,
    -- False if it never became eligible, or its wait is unknown.
    coalesce(is_queued, true)::BOOLEAN AS is_queued,
    -- Of one that is suspended now: when it was, had it run without a break.
    suspended_us::BIGINT AS suspended_us,
    cpu_given::DOUBLE AS cpu_given,
    memory_given::DOUBLE AS memory_given,
    gpu_given::DOUBLE AS gpu_given,
    memory_peak::DOUBLE AS memory_peak,
    coalesce(is_approximate, false)::BOOLEAN AS is_approximate,
    -- The cluster's size, where the file states it.
    cpu_installed::DOUBLE AS cpu_installed,
    cpu_peak::DOUBLE AS cpu_peak,
    disk_read_gib::DOUBLE AS disk_read_gib,
    disk_written_gib::DOUBLE AS disk_written_gib,
    nullif(machine_id::VARCHAR, '') AS machine_id,
    -- Whether its times were read in `time_zone`, and its memory was written with a unit.
    is_local::BOOLEAN AS is_local,
    memory_has_unit::BOOLEAN AS memory_has_unit,
    -- The repeated hour that it was submitted in, if it is unknown in which pass.
    unclear_us::BIGINT AS unclear_us,
    -- Of one that runs: when the dump was taken, by the time elapsed.
    CASE WHEN state = 'open' AND start_us + elapsed_us <= future_us() THEN start_us + elapsed_us END::BIGINT AS dumped_us
FROM valid
ORDER BY job_id, task, ordinal
