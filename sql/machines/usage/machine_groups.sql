-- The groups that each machine is in, by its latest labels. Those without a label form a group whose name is empty.
-- Grain: one row per machine and way to group.
SELECT machine_id::VARCHAR AS machine_id, group_by::VARCHAR AS group_by, CASE group_by WHEN 'all' THEN 'all' ELSE coalesce(label, '') END::VARCHAR AS group_name
FROM (SELECT machine_id, unnest(list_distinct(['all'] || getvariable('machines.group_by'))) AS group_by FROM chosen_machines)
LEFT JOIN (SELECT machine_id, property AS group_by, arg_max(label, (last_us, label)) AS label FROM inventory WHERE label IS NOT NULL GROUP BY ALL) USING (machine_id, group_by)
ORDER BY ALL
