-- The instances of a retained batch_instance that no later one lists or would list.
-- Grain: one row per attempt.
WITH spans AS (
    SELECT min(start_us) AS first_start_us, max(start_us) AS last_start_us FROM later_rows GROUP BY entry
)

FROM earlier
ANTI JOIN later_rows USING (job_id, task, attempt)
ANTI JOIN spans ON start_us BETWEEN first_start_us AND last_start_us
ORDER BY ALL
