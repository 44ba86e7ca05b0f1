-- Grain: one row per machine, metric and horizon of the examples.
SELECT format('{}, {}, {}', machine_id, metric, CASE WHEN horizon_s = 0 THEN 'reconstructed' ELSE format('{:,} s ahead', horizon_s) END) AS example
FROM machine_examples
GROUP BY machine_id, metric, horizon_s
ORDER BY metric, machine_id, horizon_s = 0, horizon_s
LIMIT 80
