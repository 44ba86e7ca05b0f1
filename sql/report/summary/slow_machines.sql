-- The machines that stand out most.
-- Grain: one row per machine.
SELECT left(machine_id, 100) AS machine, long_tails::INTEGER AS long_tails, expected, count(*) OVER ()::INTEGER AS machines
FROM straggler_machines
ORDER BY p_value, machine_id
LIMIT 3
