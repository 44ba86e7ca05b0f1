-- A table with a column for each machine, as a row for each cell. `raw` has the time, and the cells as a list.
-- A first column that counts 0, 1, 2... or 1, 2, 3... numbers steps, and is no time.
SET VARIABLE counts_steps = (
    SELECT getvariable('source.time_unit') IS NULL AND coalesce(min(step) IN (0, 1) AND count(step) = count(*)
        AND bool_and(step = floor(step)) AND max(step) - min(step) + 1 = count(DISTINCT step), false)
    FROM (SELECT try_cast(ts::VARCHAR AS DOUBLE) AS step FROM raw WHERE NOT is_blank(ts))
);

SET VARIABLE step_s = coalesce(getvariable('source.step_s'), getvariable('machines.bucket_s'))::BIGINT;

CREATE VIEW shaped AS
WITH timed AS (
    SELECT *, CASE
        WHEN getvariable('counts_steps')
            THEN coalesce(stated_origin_us(), 0) + try_cast(ts::VARCHAR AS DOUBLE)::BIGINT * getvariable('step_s') * 1000000
        ELSE sampled_us(ts)
    END AS sampled_us
    FROM raw
),

cells AS (
    SELECT ordinal, ts, sampled_us, unnest(getvariable('machines')) AS machine_id, unnest(cells) AS cell FROM timed
)

SELECT
    ordinal, machine_id, ts, sampled_us,
    CASE getvariable('metric') WHEN 'cpu' THEN cell END AS cpu,
    CASE getvariable('metric') WHEN 'memory' THEN cell END AS memory,
    CASE getvariable('metric') WHEN 'disk' THEN cell END AS disk
FROM cells
WHERE NOT is_blank(cell);
