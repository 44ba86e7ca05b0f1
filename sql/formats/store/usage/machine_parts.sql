-- The usage of a retained file that no later file replaces.
-- Grain: one row per machine and bucket.
WITH old AS (
    SELECT *, greatest(cpu_weight, memory_weight, disk_weight) AS samples, max(bucket_us) OVER () AS last_us FROM earlier
),

new AS (
    SELECT *, greatest(cpu_weight, memory_weight, disk_weight) AS samples FROM later_rows
),

moves AS (
    -- The file under another name, perhaps compressed or grown.
    SELECT entry
    FROM new
    JOIN old USING (machine_id, bucket_us)
    WHERE NOT has_same_name AND (
        (new.cpu_sum, new.memory_sum, new.disk_sum) IS NOT DISTINCT FROM (old.cpu_sum, old.memory_sum, old.disk_sum)
        OR bucket_us = last_us AND new.samples > old.samples
    )
    GROUP BY entry
    HAVING count(*) = (SELECT count(*) FROM old)
),

buckets AS (
    SELECT entry, bucket_us, sum(samples) < max(sum(samples)) OVER (PARTITION BY entry) AS is_thin
    FROM new
    GROUP BY entry, bucket_us
),

edges AS (
    -- A later file may begin or end within a bucket. The old one either stops in it too, or overlaps the later.
    SELECT entry, bucket_us, bucket_us NOT IN (old_first_us, old_last_us) AS is_overlap
    FROM later_spans
    JOIN buckets USING (entry)
    CROSS JOIN (SELECT min(bucket_us) AS old_first_us, max(bucket_us) AS old_last_us FROM old)
    WHERE is_thin AND (bucket_us = from_us AND from_us > old_first_us OR bucket_us = until_us AND until_us < old_last_us)
),

replaced AS (
    SELECT DISTINCT entry, bucket_us FROM old JOIN later_spans ON bucket_us BETWEEN from_us AND until_us
    EXCEPT
    SELECT entry, bucket_us FROM edges
),

repeated AS (
    -- The samples that both hold there count in the later file.
    FROM new
    SEMI JOIN (FROM edges WHERE is_overlap) USING (entry, bucket_us)
    QUALIFY row_number() OVER (PARTITION BY machine_id, bucket_us ORDER BY samples DESC, entry) = 1
)

SELECT
    machine_id,
    bucket_us,
    left_over(old.cpu_sum, old.cpu_weight, repeated.cpu_sum, repeated.cpu_weight)::DECIMAL(38, 12) AS cpu_sum,
    greatest(old.cpu_weight - coalesce(repeated.cpu_weight, 0), 0)::BIGINT AS cpu_weight,
    left_over(old.memory_sum, old.memory_weight, repeated.memory_sum, repeated.memory_weight)::DECIMAL(38, 12) AS memory_sum,
    greatest(old.memory_weight - coalesce(repeated.memory_weight, 0), 0)::BIGINT AS memory_weight,
    left_over(old.disk_sum, old.disk_weight, repeated.disk_sum, repeated.disk_weight)::DECIMAL(38, 12) AS disk_sum,
    greatest(old.disk_weight - coalesce(repeated.disk_weight, 0), 0)::BIGINT AS disk_weight
FROM old
ANTI JOIN replaced USING (bucket_us)
LEFT JOIN repeated USING (machine_id, bucket_us)
WHERE NOT EXISTS (FROM moves)
ORDER BY machine_id, bucket_us
