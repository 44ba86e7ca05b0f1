-- The runs that one file lists. Every format with a row per run parses its rows into these columns, as `parsed_rows`.
-- Grain: one row per run of a task. A row without a task stands for `submits` requests whose tasks are not listed.
WITH valid AS (
    FROM parsed_rows WHERE problem IS NULL
    UNION ALL BY NAME
    -- A format may leave these out.
    SELECT
        NULL AS gpu, NULL AS cpu_used, NULL AS memory_used, NULL AS user_name, NULL AS name, NULL AS cluster,
        NULL AS closes_us
    WHERE false
)

SELECT
    job_id::VARCHAR AS job_id,
    task::VARCHAR AS task,
    getvariable('unit')::VARCHAR AS file,
    -- The newest time in the file tells which of two dumps is the later, whatever their names.
    (SELECT max(greatest(submit_us, start_us, end_us)) FROM valid)::BIGINT AS file_us,
    ordinal::BIGINT AS ordinal,
    submit_us::BIGINT AS submit_us,
    start_us::BIGINT AS start_us,
    end_us::BIGINT AS end_us,
    CASE WHEN duration_us >= 0 THEN duration_us END::BIGINT AS duration_us,
    coalesce(duration_us < 0, false)::BOOLEAN AS is_reversed,
    -- `open`, `requeued` or `ended`. Null where the file cannot tell.
    state::VARCHAR AS state,
    submits::BIGINT AS submits,
    coalesce(cpu, 0)::DECIMAL(38, 12) AS cpu,
    coalesce(memory, 0)::DECIMAL(38, 12) AS memory,
    coalesce(gpu, 0)::DECIMAL(38, 12) AS gpu,
    cpu_used::DOUBLE AS cpu_used,
    memory_used::DOUBLE AS memory_used,
    user_name::VARCHAR AS user_name,
    name::VARCHAR AS name,
    cluster::VARCHAR AS cluster,
    -- Until then the job may gain more tasks.
    closes_us::BIGINT AS closes_us
FROM valid
ORDER BY job_id, task, ordinal
