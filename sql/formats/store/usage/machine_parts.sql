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
    SELECT entry, bucket_us, sum(samples) AS samples FROM new WHERE has_same_name GROUP BY entry, bucket_us
),

spans AS (
    -- A later file may begin or end within a bucket, and does not cover that one.
    SELECT
        min(bucket_us) + (
            arg_min(samples, bucket_us) < max(samples) AND min(bucket_us) > (SELECT min(bucket_us) FROM old)
        )::INTEGER AS from_us,
        max(bucket_us) - (
            arg_max(samples, bucket_us) < max(samples) AND max(bucket_us) < (SELECT max(bucket_us) FROM old)
        )::INTEGER AS until_us
    FROM buckets
    GROUP BY entry
)

FROM earlier
ANTI JOIN spans ON bucket_us BETWEEN from_us AND until_us
WHERE NOT EXISTS (FROM moves)
ORDER BY machine_id, bucket_us
