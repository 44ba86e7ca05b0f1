-- The instances of a retained batch_instance that no later one lists or would list.
-- Grain: one row per attempt.
FROM earlier
ANTI JOIN later_rows USING (job_id, task, attempt)
ANTI JOIN later_spans ON start_us BETWEEN from_us AND until_us
ORDER BY ALL
