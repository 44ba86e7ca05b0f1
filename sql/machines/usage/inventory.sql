-- All that is known of the chosen machines. What the user's inventory says of one stands in for what the input does.
-- Grain: one row per machine, property, value and time.
SELECT *
FROM (FROM listed_machines UNION ALL BY NAME FROM stated_inventory ANTI JOIN listed_machines USING (machine_id, property))
SEMI JOIN chosen_machines USING (machine_id)
