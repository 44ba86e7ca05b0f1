-- What the files list of this batch's jobs.
FROM listed_attempts SEMI JOIN batch_jobs USING (job_id)
UNION ALL
FROM listed_attempts WHERE job_id IS NULL AND EXISTS (FROM batch_jobs WHERE job_id IS NULL)
