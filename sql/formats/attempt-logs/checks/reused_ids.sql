SELECT format(
    'Jobs whose id an earlier job had, told apart by their submit time: {}, such as {}.', count(*), min(job_id)
) AS message
FROM job_records
WHERE job_id <> listed_id
HAVING count(*) > 0
