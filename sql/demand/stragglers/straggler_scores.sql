-- How the warnings did in the backtest, over every cutoff and running task.
-- Grain: one row per method, if the backtest has any long tail or warning.
WITH tasks AS (
    SELECT
        method, job_id, task_index, is_long_tail,
        count(*) AS cutoffs, count(*) FILTER (warns) AS warnings, max(lead_s) FILTER (warns) AS lead_s
    FROM straggler_backtests UNPIVOT (warns FOR method IN (is_warned AS 'tracecast', is_warned_by_spark AS 'spark', is_certain AS 'certain'))
    GROUP BY ALL
),

counts AS (
    SELECT
        method,
        sum(warnings) AS warned,
        coalesce(sum(cutoffs) FILTER (is_long_tail), 0) AS actual,
        coalesce(sum(warnings) FILTER (is_long_tail), 0) AS hits,
        median(lead_s) FILTER (is_long_tail) AS lead_median_s
    FROM tasks
    GROUP BY method
)

SELECT
    method::VARCHAR AS method,
    warned::BIGINT AS warnings,
    actual::BIGINT AS long_tails,
    (hits / nullif(warned, 0))::DOUBLE AS precision,
    (hits / nullif(actual, 0))::DOUBLE AS recall,
    (2 * hits / nullif(warned + actual, 0))::DOUBLE AS f1,
    lead_median_s::DOUBLE AS lead_median_s
FROM counts
ORDER BY method DESC
