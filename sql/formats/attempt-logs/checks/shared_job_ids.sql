-- Refuses to take the jobs of two clusters for one.
SELECT format(
    'The job id {} is on the clusters {} and {}. Set source.cluster_in_id to true to tell their jobs apart.',
    listed_id, min(first_cluster), max(last_cluster)
) AS message
FROM job_records
GROUP BY listed_id
HAVING min(first_cluster) < max(last_cluster)
ORDER BY listed_id
LIMIT 1
