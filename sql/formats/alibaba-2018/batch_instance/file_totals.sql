-- Totals of one piece of batch_instance, with the columns of attempt-logs/file_totals.sql. Its requests are batch_task's.
-- Grain: one row.
SELECT
    getvariable('table')::VARCHAR AS source_table,
    getvariable('file')::VARCHAR AS file,
    count(*)::BIGINT AS rows,
    count(*) FILTER (job_id IS NULL)::BIGINT AS rows_without_id,
    count(*) FILTER (end_us < start_us)::BIGINT AS rows_ending_before_start,
    NULL::BIGINT AS first_us,
    NULL::BIGINT AS last_us,
    NULL::BIGINT AS first_submit_us,
    0::BIGINT AS submits,
    0::DOUBLE AS cpu,
    0::DOUBLE AS memory,
    0::DOUBLE AS gpu,
    count(*) FILTER (end_us >= start_us)::BIGINT AS timed_rows,
    count(cpu_used)::BIGINT AS measured_rows,
    count(end_us)::BIGINT AS ended_rows,
    0::BIGINT AS repeated_rows,
    (count(job_id) > count(DISTINCT job_id))::BOOLEAN AS has_peers
FROM parsed_rows
