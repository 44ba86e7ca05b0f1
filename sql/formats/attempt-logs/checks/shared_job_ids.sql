-- Refuses to take the jobs of two clusters for one.
SELECT format(
    'The job id {} is on the clusters {} and {}. Set source.cluster_in_id to true to tell their jobs apart.',
    job_id, clusters[1], clusters[2]
) AS message
FROM job_records
WHERE clusters IS NOT NULL
ORDER BY job_id
LIMIT 1
