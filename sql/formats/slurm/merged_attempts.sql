-- Counts each task of a long range once. Of an array's pending ranges the newest holds, less what is listed apart.
-- Grain: one row per attempt, or per long range, which then names no task.
WITH ranges AS (
    FROM merged_rows
    WHERE starts_with(task, '[')
    QUALIFY state <> 'open' OR row_number() OVER (PARTITION BY job_id, submit_us, state ORDER BY file_us DESC, submits) = 1
),

listed_apart AS (
    SELECT pending.job_id, pending.task, sum(other.submits)::BIGINT AS apart
    FROM ranges AS pending
    JOIN (
        SELECT job_id, task, try_cast(regexp_extract(task, '\d+') AS BIGINT) AS number, max(submits) AS submits, max(submit_us) AS submit_us
        FROM merged_rows
        SEMI JOIN ranges USING (job_id)
        WHERE state <> 'open' OR NOT starts_with(task, '[')
        GROUP BY job_id, task
    ) AS other ON other.job_id = pending.job_id AND other.task <> pending.task AND other.submit_us >= pending.submit_us
    WHERE pending.state = 'open' AND len([
        1 FOR bounds IN ranges_of(pending.task)
        IF number BETWEEN bounds[1] AND coalesce(bounds[2], bounds[1]) AND (number - bounds[1]) % coalesce(bounds[3], 1) = 0
    ]) > 0
    GROUP BY pending.job_id, pending.task
)

FROM merged_rows WHERE NOT starts_with(task, '[')
UNION ALL
SELECT ranges.* REPLACE (NULL AS task, submits - CASE WHEN state = 'open' THEN coalesce(apart, 0) ELSE 0 END AS submits)
FROM ranges
LEFT JOIN listed_apart USING (job_id, task)
WHERE state <> 'open' OR ranges.submits > coalesce(apart, 0)
