-- How the labels of the tasks that both folders have differ.
-- Grain: one row per label.
WITH pairs AS (
    SELECT unnest([
        {place: 1, label: 'is_straggler', was: first.is_straggler, now: second.is_straggler},
        {place: 2, label: 'is_long_tail', was: first.is_long_tail, now: second.is_long_tail},
        {place: 3, label: 'is_resource_hungry', was: first.is_resource_hungry, now: second.is_resource_hungry}
    ], recursive := true)
    FROM first
    JOIN second ON first.job_id::VARCHAR = second.job_id::VARCHAR AND first.task_index = second.task_index
)

SELECT
    label,
    count(*) FILTER (was AND NOT now)::DOUBLE AS true_to_false,
    count(*) FILTER (NOT was AND now)::DOUBLE AS false_to_true,
    count(*) FILTER (was IS NULL AND now IS NOT NULL)::DOUBLE AS newly_labelled,
    count(*) FILTER (was IS NOT NULL AND now IS NULL)::DOUBLE AS no_longer_labelled
FROM pairs
GROUP BY place, label
ORDER BY place
