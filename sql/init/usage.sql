-- What a first file of machines holds, and what can be computed from it.
-- Grain: one row.
SELECT
    format(
        '{:,} {} from {} to {}.',
        count(DISTINCT machine_id), CASE count(DISTINCT machine_id) WHEN 1 THEN 'machine' ELSE 'machines' END,
        make_timestamp(min(bucket_us))::DATE, make_timestamp(max(bucket_us))::DATE
    ) AS found,
    [
        'a backtested forecast of each machine''s ' || concat_ws(
            ', ',
            CASE WHEN sum(cpu_weight) > 0 THEN 'cpu' END,
            CASE WHEN sum(memory_weight) > 0 THEN 'memory' END,
            CASE WHEN sum(disk_weight) > 0 THEN 'disk' END
        ),
        'a list of the machines that are likely to run hot or sit idle'
    ] AS results,
    coalesce(max(cpu_sum / nullif(cpu_weight, 0)) BETWEEN 20 AND 101, false) AS is_percent
FROM machine_parts
