-- Refuses to average two machines that have one name. Files of one machine agree where they overlap, but for a bucket
-- at an edge.
WITH shared AS (
    SELECT DISTINCT machine_id
    FROM file_machines
    QUALIFY first_us < max(last_us) OVER (PARTITION BY machine_id ORDER BY first_us, unit ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)
),

readings AS (
    SELECT machine_id, bucket_us, unnest([
        {metric: 'cpu', value: cpu_sum::DOUBLE / nullif(cpu_weight, 0)},
        {metric: 'memory', value: memory_sum::DOUBLE / nullif(memory_weight, 0)}
    ], recursive := true)
    FROM machine_parts
    SEMI JOIN shared USING (machine_id)
),

both_files AS (
    SELECT machine_id, metric, bucket_us, max(value) - min(value) > 0.05 * max(abs(value)) AS differs
    FROM readings
    GROUP BY ALL
    HAVING count(value) > 1
)

SELECT format(
    'The machine "{}" has other values for the same times in {}. If these are two machines, set source.machine_pattern to a regular expression whose groups name each by its path, such as "(.*)\.csv", or source.machine_labels or source.split_by for those that the files name. Otherwise remove the wrong file.',
    machine_id, (
        SELECT array_to_string(list(unit ORDER BY unit)[:5], ' and ')
        FROM file_machines AS file
        WHERE file.machine_id = clash.machine_id AND at_us BETWEEN first_us AND last_us
    )
) AS message
FROM (
    SELECT machine_id, min(bucket_us) FILTER (differs) AS at_us
    FROM both_files
    GROUP BY machine_id, metric
    HAVING count(*) FILTER (differs) >= greatest(3, count(*) / 2)
) AS clash
ORDER BY message
LIMIT 1
