-- A table with a column for each series.
SELECT
    ordinal, name AS unique_id, ts AS ds, cell AS y, []::VARCHAR[] AS cells,
    CASE WHEN getvariable('counts_steps') THEN make_timestamptz(sampled_us) ELSE instant_of(ts) END AS instant
FROM wide_rows
