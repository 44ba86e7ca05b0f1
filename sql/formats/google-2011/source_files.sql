-- What was read from each raw file.
-- Grain: one row per file.
SELECT
    source_table::VARCHAR AS source_table,
    file::VARCHAR AS file,
    part::INTEGER AS part,
    rows::BIGINT AS rows,
    rows_without_id::BIGINT AS rows_without_id,
    rows_ending_before_start::BIGINT AS rows_ending_before_start,
    make_timestamptz(first_us) AS first_at,
    make_timestamptz(last_us) AS last_at,
    submits::BIGINT AS submits,
    cpu::DOUBLE AS cpu,
    memory::DOUBLE AS memory
FROM file_totals
WHERE file IS NOT NULL
ORDER BY source_table, part
