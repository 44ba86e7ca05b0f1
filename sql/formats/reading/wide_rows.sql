-- A table with a column for each machine or series, as a row for each cell. `raw` has the time, and the cells as a list.
-- A first column that counts 0, 1, 2... or 1, 2, 3... numbers steps, and is no time.
SET VARIABLE counts_steps = (
    SELECT getvariable('source.time_unit') IS NULL AND coalesce(min(step) IN (0, 1) AND count(step) = count(*)
        AND bool_and(step = floor(step)) AND max(step) - min(step) + 1 = count(DISTINCT step), false)
    FROM (SELECT try_cast(ts::VARCHAR AS DOUBLE) AS step FROM raw WHERE NOT is_blank(ts))
);

SET VARIABLE counted_step_s = coalesce(getvariable('source.step_s'), getvariable('machines.bucket_s'))::BIGINT;

CREATE VIEW wide_rows AS
WITH timed AS (
    SELECT *, is_local_time(ts) AND NOT getvariable('counts_steps') AS is_local, CASE
        WHEN getvariable('counts_steps')
            THEN coalesce(stated_origin_us(), 0) + try_cast(ts::VARCHAR AS DOUBLE)::BIGINT * getvariable('counted_step_s') * 1000000
        ELSE sampled_us(ts)
    END AS sampled_us
    FROM raw
)

FROM (SELECT ordinal, ts, sampled_us, is_local, unnest(getvariable('cell_names')) AS name, unnest(cells) AS cell FROM timed)
WHERE NOT is_blank(cell);
