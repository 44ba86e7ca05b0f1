-- Requests with their class, summed as far as every later table allows. Five minutes divide the hours
-- of every time zone. Amounts are decimals, so sums are the same in any order.
-- Grain: one row per job, class and five-minute slot.
WITH firsts AS (
    SELECT job_id, task_index, min(attempt) AS first_attempt
    FROM attempts
    WHERE getvariable('requests.first_only') AND submitted_at IS NOT NULL
    GROUP BY job_id, task_index
)

SELECT
    job_id,
    CASE is_straggler WHEN true THEN 'straggler' WHEN false THEN 'non_straggler' ELSE 'unlabelled' END AS class,
    make_timestamptz(epoch_us(submitted_at) - epoch_us(submitted_at) % 300000000) AS slot_start,
    labelled_at::TIMESTAMPTZ AS labelled_at,
    sum(submits)::BIGINT AS submits,
    sum(submits * cpu::DECIMAL(28, 12))::DECIMAL(38, 12) AS cpu,
    sum(submits * memory::DECIMAL(28, 12))::DECIMAL(38, 12) AS memory,
    coalesce(sum(submits * gpu::DECIMAL(28, 12)), 0)::DECIMAL(38, 12) AS gpu,
    coalesce(sum(submits) FILTER (cpu IS NULL), 0)::BIGINT AS unsized
FROM attempts
LEFT JOIN task_labels USING (job_id, task_index)
LEFT JOIN firsts USING (job_id, task_index)
WHERE submits > 0 AND coalesce(attempt = first_attempt, true)
GROUP BY ALL
ORDER BY job_id, class, slot_start
