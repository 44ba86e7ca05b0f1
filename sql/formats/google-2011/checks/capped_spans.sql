-- Usage spans too long to be believed.
SELECT
    format('task_usage: spans over an hour long, of which machine_usage counts the first hour: {}.', sum(capped_spans)) AS message
FROM usage_extents
HAVING sum(capped_spans) > 0
