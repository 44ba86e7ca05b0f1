-- The tasks as the rules see them.
SELECT * REPLACE (
    CASE WHEN getvariable('labels.count_usage') THEN length_us END AS length_us,
    CASE WHEN getvariable('labels.count_usage') THEN cpu_mean END AS cpu_mean,
    CASE WHEN getvariable('labels.count_usage') THEN memory_mean END AS memory_mean
)
FROM tasks
