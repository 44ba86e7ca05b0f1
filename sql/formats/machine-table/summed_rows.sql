-- One file's samples by bucket. Decimal sums are exact, so the order of rows and files cannot change them. Where a local
-- hour repeats, the order of a machine's rows tells its two passes apart. Without that, its samples have no bucket.
-- Grain: one row per machine and bucket.
WITH valid AS NOT MATERIALIZED (
    SELECT ordinal, machine_id, sampled_us, is_local, cpu, memory, disk FROM parsed_rows WHERE problem IS NULL
),

repeated AS MATERIALIZED (
    SELECT quarter, repeated_hour_us(quarter) AS repeated_us
    FROM (SELECT DISTINCT quarter_of(sampled_us) AS quarter FROM valid WHERE getvariable('time_zone') <> 'UTC' AND is_local)
    WHERE repeated_us IS NOT NULL
),

steps AS (
    SELECT *, sign(sampled_us - lag(sampled_us) OVER (PARTITION BY machine_id, repeated_us ORDER BY ordinal)) AS step
    FROM repeated
    JOIN valid ON quarter = quarter_of(sampled_us) AND is_local
),

turns AS (
    -- The newest row may come first.
    SELECT
        *,
        sum(step) OVER (PARTITION BY machine_id, repeated_us) < 0 AS is_descending,
        step <> CASE WHEN is_descending THEN -1 ELSE 1 END AS is_turn
    FROM steps
),

timed AS (
    SELECT machine_id, cpu, memory, disk, CASE WHEN count(*) FILTER (is_turn) OVER hour = 1 THEN
        sampled_us - hour_us() * ((ordinal < min(ordinal) FILTER (is_turn) OVER hour) <> is_descending)::INTEGER
    END AS sampled_us
    FROM turns
    WINDOW hour AS (PARTITION BY machine_id, repeated_us)
    UNION ALL
    SELECT machine_id, cpu, memory, disk, sampled_us
    FROM valid
    ANTI JOIN repeated ON quarter = quarter_of(sampled_us) AND is_local
),

sums AS (
    SELECT
        machine_id,
        sampled_us - (sampled_us % width_us + width_us) % width_us AS bucket_us,
        sum(cpu::DECIMAL(38, 12)) AS cpu_sum,
        count(cpu) AS cpu_weight,
        sum(memory::DECIMAL(38, 12)) AS memory_sum,
        count(memory) AS memory_weight,
        sum(disk::DECIMAL(38, 12)) AS disk_sum,
        count(disk) AS disk_weight
    FROM (SELECT *, getvariable('machines.bucket_s')::BIGINT * 1000000 AS width_us FROM timed)
    GROUP BY ALL
)

-- A file that lies wholly in the future has a calendar of its own.
SELECT *, bucket_us > future_us() AND (SELECT avg((bucket_us > future_us())::INTEGER) <= 0.5 FROM sums) AS is_future
FROM sums
