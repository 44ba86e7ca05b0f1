-- Totals of one part of any table, straight from its rows, for the audits to compare with.
-- Grain: one row.
WITH shaped AS (
    -- Gives the columns that only some tables have to all of them.
    FROM parsed_rows
    UNION ALL BY NAME
    SELECT
        NULL::BIGINT AS end_us, NULL::BOOLEAN AS is_request,
        NULL::DOUBLE AS cpu_request, NULL::DOUBLE AS memory_request
    WHERE false
)

SELECT
    getvariable('table')::VARCHAR AS source_table,
    getvariable('file')::VARCHAR AS file,
    getvariable('part')::INTEGER AS part,
    count(*)::BIGINT AS rows,
    coalesce(count_if(NOT has_id), 0)::BIGINT AS rows_without_id,
    coalesce(count_if(end_us < at_us), 0)::BIGINT AS rows_ending_before_start,
    -- The first part covers the window from its start, even if its first row comes later.
    least(min(at_us), CASE WHEN getvariable('part') = 0 THEN window_start_us() END)::BIGINT AS first_us,
    greatest(max(at_us), max(end_us))::BIGINT AS last_us,
    coalesce(count_if(is_request), 0)::BIGINT AS submits,
    coalesce(sum(cpu_request) FILTER (is_request), 0)::DOUBLE AS cpu,
    coalesce(sum(memory_request) FILTER (is_request), 0)::DOUBLE AS memory
FROM shaped
