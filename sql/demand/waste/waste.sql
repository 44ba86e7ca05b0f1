-- waste_by_owner and waste_by_account, by the variable `subject`.
-- Grain: one row per owner or account. Jobs without one share the row in which it is null.
WITH sums AS (
    SELECT
        COLUMNS(lambda name: name = getvariable('subject')),
        count(DISTINCT job_id)::BIGINT AS jobs,
        sum(attempts)::BIGINT AS attempts,
        hours(COLUMNS('_h$') * 3600e6)::DOUBLE,
        (sum(round(straggler_delay_s * 1e6)::HUGEINT) / 1e6)::DOUBLE AS straggler_delay_s
    FROM waste_by_job
    GROUP BY ALL
)

SELECT
    * EXCLUDE (straggler_delay_s),
    (cpu_used_h / nullif(cpu_measured_h, 0))::DOUBLE AS cpu_efficiency,
    (memory_used_h / nullif(memory_measured_h, 0))::DOUBLE AS memory_efficiency,
    (limited_run_h / nullif(limit_h, 0))::DOUBLE AS limit_share,
    straggler_delay_s
FROM sums
ORDER BY cpu_held_h DESC, 1
