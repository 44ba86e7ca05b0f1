-- The memory of each job's largest step, as seff has it. MaxRSS is one task's peak, and stands in only for a step of
-- one task. A step follows its job's row, so each attempt of a requeued job gets its own.
-- Grain: one row per row of a job whose steps were all measured.
WITH steps AS (
    SELECT
        ordinal,
        coalesce(field(fields, 'jobid'), field(fields, 'jobidraw')) AS step_id,
        nullif(amount_of(tres_of(field(fields, 'tresusageintot'), 'mem'), 1), 0) AS total_bytes,
        nullif(amount_of(field(fields, 'maxrss'), 1), 0) AS task_bytes,
        coalesce(total_bytes, CASE WHEN field(fields, 'ntasks') = '1' OR step_id LIKE '%.batch' THEN task_bytes END) AS bytes
    FROM (SELECT ordinal, fields_of(line) AS fields FROM records WHERE has_any(['tresusageintot', 'maxrss']))
    WHERE regexp_matches(step_id, '^[\d_+]+\.\w')
)

SELECT job.ordinal, max(bytes) / 2 ** 30 AS memory_peak
FROM steps
ASOF JOIN job_rows AS job ON job.id = split_part(step_id, '.', 1) AND steps.ordinal > job.ordinal
WHERE bytes IS NOT NULL OR task_bytes IS NOT NULL AND step_id NOT LIKE '%.extern'
GROUP BY job.ordinal
HAVING count(bytes) = count(*)
