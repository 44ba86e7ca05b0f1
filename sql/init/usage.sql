-- What a table of machines holds, and what can be computed from it.
-- Grain: one row.
WITH local_rows AS (
    SELECT *, timezone(getvariable('time_zone'), bucket_start) AS local_time FROM machine_usage
),

shown AS (
    SELECT [machine_id, local_time::VARCHAR] || [coalesce(printf('%.6g', value), '') FOR value IN [cpu, memory, disk]] AS cells
    FROM local_rows
    ORDER BY bucket_start, machine_id
    LIMIT 3
)

SELECT
    format(
        '{:,} {} from {} to {}.',
        count(DISTINCT machine_id), CASE count(DISTINCT machine_id) WHEN 1 THEN 'machine' ELSE 'machines' END,
        min(local_time)::DATE, max(local_time)::DATE
    ) AS found,
    [['machine', 'time', 'cpu', 'memory', 'disk']] || (SELECT list(cells) FROM shown) AS rows,
    [
        'a backtested forecast of each machine''s ' || concat_ws(
            ', ', CASE WHEN count(cpu) > 0 THEN 'cpu' END, CASE WHEN count(memory) > 0 THEN 'memory' END, CASE WHEN count(disk) > 0 THEN 'disk' END
        ),
        'a list of the machines that are likely to run hot or sit idle, and a size for each'
    ] AS results,
    epoch(max(bucket_start)) - epoch(min(bucket_start)) AS span_s,
    coalesce(max(greatest(cpu, memory)) BETWEEN 20 AND 101, false) AND EXISTS (FROM misfits) AS is_percent
FROM local_rows
