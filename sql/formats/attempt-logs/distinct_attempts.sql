-- Leaves out the rows without a job or a task's name that a later export lists too. Equal rows of one export count apart, and
-- the parts that Spark or DuckDB write are one export. Rows without a job are taken for the same only where the two
-- exports agree on most rows of the time that they share.
-- Grain: one row per row that is no such copy.
WITH unnamed AS MATERIALIZED (
    SELECT
        file, ordinal, job_id, state, submit_us,
        coalesce(end_us, submit_us) AS seen_us,
        regexp_replace(file, '(^|/)(part[-_](\d{1,3}|\d{5})|data_\d{1,3})(\D[^/]*)?$', '') AS export,
        (max(file_us) OVER (PARTITION BY export), export) AS recency,
        (job_id, CASE WHEN NOT starts_with(task, file || ' row ') THEN task END, submit_us, cpu)::VARCHAR AS request,
        [memory::VARCHAR, gpu::VARCHAR, user_name, name, account, "partition"] AS details,
        (start_us, end_us, row_number() OVER (PARTITION BY export, request, details, start_us, end_us ORDER BY file, ordinal))::VARCHAR AS run
    FROM batch_attempts
    WHERE (job_id IS NULL OR starts_with(task, file || ' row ')) AND submit_us IS NOT NULL
),

copies AS MATERIALIZED (
    SELECT DISTINCT old.file, old.ordinal, old.job_id, old.export, new.export AS later_export
    FROM unnamed AS old
    JOIN unnamed AS new ON new.request = old.request AND new.recency > old.recency
        AND new.run = old.run AND agree(old.details, new.details)
    UNION
    SELECT old.file, old.ordinal, old.job_id, old.export, new.export
    FROM unnamed AS old
    JOIN (SELECT DISTINCT request, details, export, recency FROM unnamed) AS new ON new.request = old.request AND new.recency > old.recency
    WHERE old.state = 'open' AND agree(old.details, new.details)
),

spans AS (
    SELECT export, min(submit_us) AS first_submit_us, min(seen_us) AS first_seen_us FROM unnamed WHERE job_id IS NULL GROUP BY export
),

overlapping AS (
    SELECT pair.export, later_export
    FROM (SELECT export, later_export, count(*) AS copies FROM copies WHERE job_id IS NULL GROUP BY ALL) AS pair
    JOIN spans ON spans.export = later_export
    JOIN unnamed ON unnamed.export = pair.export AND job_id IS NULL
    GROUP BY pair.export, later_export, pair.copies
    HAVING 2 * pair.copies > least(count(*) FILTER (submit_us >= first_submit_us), count(*) FILTER (seen_us >= first_seen_us))
)

FROM batch_attempts
ANTI JOIN (
    SELECT file, ordinal FROM copies WHERE job_id IS NOT NULL OR (export, later_export) IN (SELECT (export, later_export) FROM overlapping)
) USING (file, ordinal)
