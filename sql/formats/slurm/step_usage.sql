-- The memory of each job's largest step, as seff has it, and the most that one process read and wrote. MaxRSS is one task's
-- peak, and stands in only for a step of one task. A step follows its job's row, so each attempt of a requeued job gets its own.
-- Grain: one row per row of a job with steps. Its memory is null unless all were measured.
WITH steps AS (
    SELECT
        ordinal,
        coalesce(field(fields, 'jobid'), field(fields, 'jobidraw')) AS step_id,
        nullif(amount_of(tres_of(field(fields, 'tresusageintot'), 'mem'), 1), 0) AS total_bytes,
        CASE WHEN total_bytes IS NULL THEN nullif(amount_of(field(fields, 'maxrss'), 1), 0) END AS task_bytes,
        coalesce(total_bytes, CASE WHEN field(fields, 'ntasks') = '1' OR step_id LIKE '%.batch' THEN task_bytes END) AS bytes,
        amount_of(field(fields, 'maxdiskread'), 1) AS read_bytes,
        amount_of(field(fields, 'maxdiskwrite'), 1) AS written_bytes
    FROM (
        SELECT ordinal, trimmed(fields_of(line)) AS fields
        FROM records
        WHERE has_any(['tresusageintot', 'maxrss', 'maxdiskread', 'maxdiskwrite']) AND contains(line, '.')
    )
    WHERE regexp_matches(step_id, '^[\d_+]+\.\w')
)

SELECT
    job.ordinal,
    CASE WHEN NOT bool_or(bytes IS NULL AND task_bytes IS NOT NULL AND step_id NOT LIKE '%.extern') THEN max(bytes) / 2 ** 30 END AS memory_peak,
    max(read_bytes) / 2 ** 30 AS disk_read_gib,
    max(written_bytes) / 2 ** 30 AS disk_written_gib
FROM steps
JOIN (SELECT id, ordinal, lead(ordinal, 1, 2 ** 62) OVER (PARTITION BY id ORDER BY ordinal) AS next_ordinal FROM job_rows) AS job
    ON job.id = split_part(step_id, '.', 1) AND steps.ordinal BETWEEN job.ordinal + 1 AND next_ordinal
GROUP BY job.ordinal
