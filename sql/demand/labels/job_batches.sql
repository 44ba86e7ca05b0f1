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
    SELECT
        max(last_us) - min(first_us) AS span_us,
        sum(events) <= paced_rows(sum(events), span_us) AS is_small,
        batch_period_us(sum(events), span_us) AS period_us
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
        END AS cohort
    FROM lives, pace
),

shares AS (
    -- A large cohort is cut into ranges of ids. Datasets are sorted by id, so a range skips most of their rows.
    SELECT job_id AS shared_id, (sum(events) OVER (PARTITION BY cohort ORDER BY job_id) - 1) // (2 * batch_rows()) AS share
    FROM grouped
    SEMI JOIN (SELECT cohort FROM grouped GROUP BY cohort HAVING sum(events) > 2 * batch_rows()) USING (cohort)
),

covered AS (
    SELECT list_sort(list({starts_us: epoch_us(starts_at), ends_us: epoch_us(ends_at)})) AS stretches FROM coverage
)

SELECT
    concat(cohort, CASE WHEN share > 0 THEN format(' ({})', share + 1) END) AS batch,
    job_id,
    -- Cut to the job's life, so that they stay the same when the input grows.
    [
        {starts_us: greatest(stretch.starts_us, first_us), ends_us: least(stretch.ends_us, last_us)}
        FOR stretch IN stretches IF stretch.starts_us <= last_us AND stretch.ends_us >= first_us
    ] AS stretches,
    job_facts.* EXCLUDE (job_id)
FROM grouped
CROSS JOIN covered
LEFT JOIN shares ON shared_id IS NOT DISTINCT FROM job_id
LEFT JOIN job_facts USING (job_id)
ORDER BY batch, job_id
