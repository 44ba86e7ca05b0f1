-- The files that each batch of jobs has to read, and a digest of all else that it depends on.
-- Grain: one row per batch.
WITH files AS (
    SELECT DISTINCT batch, {stage: stage, unit: unit} AS file
    FROM file_jobs
    JOIN job_batches ON file_jobs.job_id IS NOT DISTINCT FROM job_batches.job_id
)

SELECT batch, digest, files
-- `fingerprint` would take seconds for millions of jobs. A row's last field joins its hash by XOR, so the second hash
-- keeps two rows that swap that field from giving the same sum.
FROM (SELECT batch, sum(hash(hash(job_batches)))::VARCHAR AS digest FROM job_batches GROUP BY batch)
JOIN (SELECT batch, list_sort(list(file)) AS files FROM files GROUP BY batch) USING (batch)
ORDER BY batch
