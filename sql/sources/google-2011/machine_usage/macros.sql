-- How Google's machine_parts become readings. It defines the same names as machines/usage/macros.sql.

CREATE MACRO width_us() AS getvariable('machines.bucket_s')::BIGINT * 1000000;

-- Tasks add up, and time in which none ran counts as idle.
CREATE MACRO reading(total, weight) AS CASE WHEN weight > 0 THEN total::DOUBLE / width_us() END;

-- Leaves out what would read too low: a bucket that no run of consecutive parts covers whole, and
-- disk after the last span of any machine that shows some.
CREATE VIEW whole_parts AS
WITH numbered AS (
    SELECT *, part - row_number() OVER (ORDER BY part) AS run FROM usage_extents
),

runs AS (
    SELECT min(from_us) AS from_us, max(until_us) AS until_us FROM numbered GROUP BY run
)

SELECT * REPLACE (
    CASE WHEN bucket_us + width_us() <= (SELECT max(disk_until_us) FROM usage_extents) THEN disk_weight END AS disk_weight
)
FROM machine_parts
SEMI JOIN runs ON bucket_us >= from_us AND bucket_us + width_us() <= until_us;

-- Each machine's last known size.
CREATE VIEW stated_capacities AS
SELECT
    machine_id::VARCHAR AS machine_id,
    arg_max(cpu, (at_us, part, ordinal)) FILTER (cpu > 0) AS cpu,
    arg_max(memory, (at_us, part, ordinal)) FILTER (memory > 0) AS memory
FROM machine_events
GROUP BY ALL;
