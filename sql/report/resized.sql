-- The machines whose advice frees the most.
-- Grain: one row per machine and metric, of up to ten for each metric.
SELECT short(machine_id) AS machine, metric, unit, size, needed, short_share
FROM machine_sizing
WHERE advice = 'shrink'
QUALIFY row_number() OVER (PARTITION BY metric ORDER BY freed DESC, level, machine_id) <= 10
ORDER BY metric, freed DESC, level, machine_id
