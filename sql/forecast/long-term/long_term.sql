-- The long-term forecast. A lead counts as backtested if three earlier cutoffs reached as far.
-- Grain: one row per series, period and start.
WITH reaches AS (
    SELECT unique_id, period, list(reach) AS reaches
    FROM (SELECT unique_id, period, max(days_ahead) AS reach FROM long_term_backtests GROUP BY unique_id, period, cutoff)
    GROUP BY unique_id, period
)

SELECT
    unique_id::VARCHAR AS unique_id,
    period::VARCHAR AS period,
    day_start(cutoff)::TIMESTAMPTZ AS cutoff,
    day_start(first_day)::TIMESTAMPTZ AS ds,
    ahead::INTEGER AS days_ahead,
    mean::DOUBLE AS mean,
    q10::DOUBLE AS q10,
    q90::DOUBLE AS q90,
    q95::DOUBLE AS q95,
    coalesce(ahead <= list_reverse_sort(reaches)[3], false)::BOOLEAN AS is_backtested
FROM long_periods
LEFT JOIN reaches USING (unique_id, period)
WHERE is_final
ORDER BY unique_id, period, ds
