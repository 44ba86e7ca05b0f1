-- Refuses to group by what no machine has, and an inventory of other machines.
SELECT 'machines.inventory names none of the input''s machines, such as "' || min(machine_id) || '". Give each the name that it has there.' AS message
FROM chosen_machines
HAVING count(*) > 0 AND EXISTS (FROM listed_machines) AND NOT EXISTS (FROM listed_machines SEMI JOIN file_machines USING (machine_id))
UNION ALL
SELECT format('machines.group_by names {}, and no machine has such a column or label, in the input or in machines.inventory.', group_by)
FROM machine_groups
GROUP BY group_by
HAVING bool_and(group_name = '')
