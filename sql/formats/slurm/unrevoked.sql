-- A federation queues a job on several clusters, and revokes the other copies when one starts it.
-- Grain: one row per listed row, but for such a copy where the input shows the job's run.
SELECT * REPLACE (CASE WHEN state = 'revoked' THEN 'ended' ELSE state END AS state)
FROM without_copies AS listed
ANTI JOIN (
    SELECT job_id, task, max(start_us) AS start_us
    FROM without_copies
    SEMI JOIN (FROM without_copies WHERE state = 'revoked') USING (job_id, task)
    GROUP BY job_id, task
) AS federated
    ON federated.job_id = listed.job_id AND federated.task = listed.task AND federated.start_us IS NOT NULL
    AND (state = 'revoked' OR state = 'open' AND listed.start_us IS NULL AND submit_us <= federated.start_us)
