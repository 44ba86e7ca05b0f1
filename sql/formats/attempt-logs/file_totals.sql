-- Totals of one file of attempts, and the time for which it holds every request. A dump lists the jobs that were alive
-- in some window, so of those submitted before its first ending it may hold only the longest.
-- Grain: one row.
SELECT
    getvariable('table')::VARCHAR AS source_table,
    getvariable('source_name')::VARCHAR AS file,
    count(*)::BIGINT AS rows,
    count(*) FILTER (job_id IS NULL)::BIGINT AS rows_without_id,
    count(*) FILTER (is_reversed)::BIGINT AS rows_ending_before_start,
    least(coalesce(min(end_us) FILTER (end_us >= submit_us), min(submit_us)), max(submit_us))::BIGINT AS first_us,
    max(submit_us)::BIGINT AS last_us,
    min(submit_us)::BIGINT AS first_submit_us,
    coalesce(sum(submits), 0)::BIGINT AS submits,
    coalesce(sum(submits * cpu::DOUBLE), 0)::DOUBLE AS cpu,
    coalesce(sum(submits * memory::DOUBLE), 0)::DOUBLE AS memory,
    coalesce(sum(submits * gpu::DOUBLE), 0)::DOUBLE AS gpu,
    count(duration_us) FILTER (job_id IS NOT NULL)::BIGINT AS timed_rows,
    count(cpu_used)::BIGINT AS measured_rows,
    count(end_us)::BIGINT AS ended_rows,
    (count(task) FILTER (job_id IS NOT NULL)
        - count(DISTINCT (job_id, task, submit_us, start_us)) FILTER (job_id IS NOT NULL AND task IS NOT NULL))::BIGINT AS repeated_rows,
    (count(DISTINCT job_id) < count(DISTINCT (job_id, task)) FILTER (job_id IS NOT NULL))::BOOLEAN AS has_peers
FROM listed_attempts
