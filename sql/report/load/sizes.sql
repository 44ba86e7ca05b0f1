-- The last four weeks' waits by the size of the job.
-- Grain: one row per power of two.
SELECT job_size, sum(attempts) AS attempts, sum(wait_mean_s * attempts ORDER BY bucket_start) / sum(attempts) AS wait_mean_s
FROM waits
WHERE group_by = 'all' AND job_size <> 'all' AND bucket_start > (SELECT max(input_end) FROM outlook) - INTERVAL 28 DAY
GROUP BY job_size, cpu_up_to
ORDER BY cpu_up_to
