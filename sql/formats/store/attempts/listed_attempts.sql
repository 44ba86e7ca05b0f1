-- The attempts of a retained file that no later file replaces. In doubt an attempt stays: one that two files list under its
-- job and task is merged later all the same.
-- Grain: one row per attempt.
WITH both_files AS (
    SELECT
        *,
        -- A task table without tasks names each row by its place, which says nothing in another file.
        CASE WHEN job_id IS NOT NULL AND NOT starts_with(task, file || ' row ') THEN task END AS named_task,
        -- An id's prefix depends on settings, and on where the file lies.
        (regexp_replace(job_id, '^.*/', ''), named_task, submit_us, cpu, nullif(memory, 0), user_name, name)::VARCHAR AS request,
        row_number() OVER (PARTITION BY entry, request ORDER BY ordinal) AS nth_request,
        row_number() OVER (PARTITION BY entry, job_id, named_task, submit_us, end_us ORDER BY ordinal) AS nth_ending
    FROM (FROM earlier UNION ALL BY NAME FROM later_rows)
),

old AS (
    FROM both_files WHERE entry IS NULL
),

new AS (
    FROM both_files WHERE has_same_name
),

moves AS (
    -- The file under another name, perhaps compressed or grown.
    SELECT moved.entry
    FROM both_files AS moved
    JOIN old USING (request, nth_request)
    WHERE NOT moved.has_same_name AND moved.file_us >= old.file_us
    GROUP BY moved.entry
    HAVING count(*) = (SELECT count(*) FROM old)
),

spans AS (
    SELECT
        min(submit_us) AS first_submit_us,
        max(submit_us) AS last_submit_us,
        count(end_us) > 0 AS has_endings,
        from_us,
        until_us,
        -- A file that was cut within one second leaves that second's other rows to the file before.
        first_submit_us > (SELECT min(submit_us) FROM old) AS follows_cut
    FROM new
    JOIN later_spans USING (entry)
    GROUP BY entry, from_us, until_us
),

replaced AS (
    -- The attempts that a later file would list, whether it was exported by submit time, by end time or as a window.
    SELECT ordinal
    FROM old
    JOIN spans ON submit_us BETWEEN first_submit_us + follows_cut::INTEGER AND last_submit_us
    WHERE coalesce(end_us, submit_us) BETWEEN from_us AND until_us AND (has_endings OR end_us IS NULL)
    UNION
    SELECT ordinal
    FROM old
    WHERE submit_us IS NULL AND named_task IS NULL
        AND coalesce(end_us, 2 ** 62) >= (SELECT min(start_us) FROM new WHERE submit_us IS NULL)
    UNION
    -- Those that it does list.
    SELECT old.ordinal
    FROM old
    JOIN new USING (job_id, named_task, submit_us)
    WHERE NOT coalesce(new.start_us >= old.end_us AND new.start_us > old.start_us, false)
        AND NOT coalesce(old.start_us >= new.end_us AND old.start_us > new.start_us, false)
    UNION
    SELECT old.ordinal
    FROM (FROM old WHERE named_task IS NULL) AS old
    SEMI JOIN new ON new.job_id IS NOT DISTINCT FROM old.job_id AND new.submit_us = old.submit_us
        AND new.end_us IS NOT DISTINCT FROM old.end_us AND new.nth_ending = old.nth_ending
    UNION
    SELECT old.ordinal
    FROM (FROM old WHERE named_task IS NULL AND state = 'open') AS old
    SEMI JOIN new ON new.job_id IS NOT DISTINCT FROM old.job_id AND new.submit_us = old.submit_us
)

SELECT * REPLACE (
    CASE WHEN starts_with(task, file || ' row ') THEN getvariable('unit') || task[length(file) + 1:] ELSE task END AS task,
    getvariable('unit')::VARCHAR AS file
)
FROM earlier
ANTI JOIN replaced USING (ordinal)
WHERE NOT EXISTS (FROM moves)
ORDER BY job_id, task, ordinal
