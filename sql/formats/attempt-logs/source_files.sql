-- What was read from each raw file of attempts. An attempt that two dumps list counts in both.
-- Grain: one row per file.
SELECT
    source_table::VARCHAR AS source_table,
    file::VARCHAR AS file,
    NULL::INTEGER AS part,
    sum(rows)::BIGINT AS rows,
    sum(rows_without_id)::BIGINT AS rows_without_id,
    sum(rows_ending_before_start)::BIGINT AS rows_ending_before_start,
    make_timestamptz(min(first_us)) AS first_at,
    make_timestamptz(max(last_us)) AS last_at,
    sum(submits)::BIGINT AS submits,
    sum(cpu::DECIMAL(38, 12))::DOUBLE AS cpu,
    sum(memory::DECIMAL(38, 12))::DOUBLE AS memory
FROM file_totals
WHERE file IS NOT NULL
GROUP BY source_table, file
ORDER BY source_table, file
