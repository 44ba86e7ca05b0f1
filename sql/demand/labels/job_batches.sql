-- Sorts jobs into batches that are labelled one at a time, so that a new file disturbs few of them: running jobs
-- go together, and the others by when they ended. Long jobs go apart, because their batch has to read many files.
-- No label depends on the sorting.
-- Grain: one row per job with events, with all that its labels need to know of the input as a whole.
WITH lives AS (
    SELECT job_id, min(first_us) AS first_us, max(last_us) AS last_us, sum(events) AS events, sum(unended) AS unended
    FROM file_jobs
    WHERE events > 0
    GROUP BY job_id
),

pace AS (
    SELECT sum(events) <= batch_rows() AS is_small, batch_period_us(sum(events), max(last_us) - min(first_us)) AS period_us
    FROM lives
),

grouped AS (
    SELECT
        lives.*,
        CASE
            WHEN is_small THEN 'all'
            WHEN unended > 0 OR last_us IS NULL OR job_id IS NULL THEN 'running'
            WHEN last_us - first_us > period_us THEN 'long ' || period_name(last_us, 8 * period_us)
            ELSE 'ended ' || period_name(last_us, period_us)
        END AS cohort,
        -- A large cohort is cut into ranges of ids. Datasets are sorted by id, so a range skips most of their rows.
        (sum(events) OVER (PARTITION BY cohort ORDER BY job_id) - 1) // (2 * batch_rows()) AS share
    FROM lives, pace
),

covered AS (
    -- Cut to the job's life, so that they stay the same when the input grows.
    SELECT
        job_id,
        list_sort(list({
            starts_us: greatest(epoch_us(starts_at), first_us), ends_us: least(epoch_us(ends_at), last_us)
        })) AS stretches
    FROM lives
    JOIN coverage ON epoch_us(starts_at) <= last_us AND epoch_us(ends_at) >= first_us
    GROUP BY job_id
)

SELECT
    concat(cohort, CASE WHEN share > 0 THEN format(' ({})', share + 1) END) AS batch,
    * EXCLUDE (cohort, share)
FROM (SELECT job_id, cohort, share FROM grouped)
LEFT JOIN covered USING (job_id)
LEFT JOIN job_facts USING (job_id)
ORDER BY batch, job_id
