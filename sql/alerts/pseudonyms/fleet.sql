-- The values of those of a fleet's labels that name people.
-- Grain: one row per name.
SELECT DISTINCT 'owner' AS kind, group_name AS name, NULL AS first_at FROM machine_groups WHERE regexp_matches(group_by, 'owner|user|contact', 'i') AND group_name <> ''
