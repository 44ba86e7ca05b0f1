-- How much usage there is to show.
-- Grain: one row.
SELECT least(epoch(max(bucket_start)) - epoch(min(bucket_start)), 28 * 86400) AS span_s, list(DISTINCT metric) AS metrics
FROM (SELECT bucket_start, count(cpu) AS cpu, count(memory) AS memory, count(disk) AS disk FROM machine_usage GROUP BY ALL)
UNPIVOT (machines FOR metric IN (cpu, memory, disk))
WHERE machines > 0 AND list_contains(getvariable('metrics'), metric)
