-- The most that one process of a job's steps read and wrote.
-- Grain: one row per row of a job that has such a step.
WITH steps AS (
    SELECT
        ordinal,
        coalesce(field(fields, 'jobid'), field(fields, 'jobidraw')) AS step_id,
        amount_of(field(fields, 'maxdiskread'), 1) AS read_bytes,
        amount_of(field(fields, 'maxdiskwrite'), 1) AS written_bytes
    FROM (SELECT ordinal, fields_of(line) AS fields FROM records WHERE has_any(['maxdiskread', 'maxdiskwrite']))
    WHERE regexp_matches(step_id, '^[\d_+]+\.\w')
)

SELECT job.ordinal, max(read_bytes) / 2 ** 30 AS disk_read_gib, max(written_bytes) / 2 ** 30 AS disk_written_gib
FROM steps
ASOF JOIN job_rows AS job ON job.id = split_part(step_id, '.', 1) AND steps.ordinal > job.ordinal
GROUP BY job.ordinal
