-- Each attempt in the whole cluster, and in its group under each column that load is grouped by.
-- Grain: one row per attempt and such column. Attempts without a value have the group ''.
SELECT
    spans.*,
    group_by,
    coalesce(CASE group_by
        WHEN 'all' THEN 'all'
        WHEN 'partition' THEN "partition"
        WHEN 'owner' THEN owner
        WHEN 'account' THEN account
        WHEN 'qos' THEN qos
        WHEN 'state' THEN state
        WHEN 'priority' THEN priority::VARCHAR
        WHEN 'task_name' THEN task_name
        WHEN 'job_id' THEN job_id::VARCHAR
    END, '') AS group_name
FROM spans, unnest(getvariable('scope').groupings) AS groupings (group_by)
