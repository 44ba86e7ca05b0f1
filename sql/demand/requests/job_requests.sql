-- Requests with their class, summed as far as every later table allows. Five minutes divide the hours
-- of every time zone.
-- Grain: one row per job, class and five-minute slot.
WITH batch_submits AS NOT MATERIALIZED (
    FROM submits SEMI JOIN batch_jobs USING (job_id)
    UNION ALL
    FROM submits WHERE job_id IS NULL AND EXISTS (FROM batch_jobs WHERE job_id IS NULL)
),

counted AS (
    FROM batch_submits
    WHERE NOT getvariable('requests.first_only') OR job_id IS NULL OR task_index IS NULL
    UNION ALL
    FROM batch_submits
    WHERE getvariable('requests.first_only') AND job_id IS NOT NULL AND task_index IS NOT NULL
    QUALIFY row_number() OVER (PARTITION BY job_id, task_index ORDER BY at_us, part, ordinal) = 1
)

SELECT
    job_id,
    CASE is_straggler WHEN true THEN 'straggler' WHEN false THEN 'non_straggler' ELSE 'unlabelled' END AS class,
    make_timestamptz(at_us - at_us % 300000000) AS slot_start,
    labelled_at::TIMESTAMPTZ AS labelled_at,
    sum(counted.submits)::BIGINT AS submits,
    coalesce(sum(cpu), 0)::DECIMAL(38, 12) AS cpu,
    coalesce(sum(memory), 0)::DECIMAL(38, 12) AS memory,
    coalesce(sum(gpu), 0)::DECIMAL(38, 12) AS gpu
FROM counted
LEFT JOIN task_labels USING (job_id, task_index)
WHERE is_request
GROUP BY ALL
ORDER BY job_id, class, slot_start
