-- How far earlier periods' peaks lay above their forecasts, and above the highest hour of the eight weeks before.
-- Grain: one row per series, period and fold.
WITH known AS (
    SELECT past.unique_id, period, length, actual.fold, first_day, yhat, record, max(peak) AS peak
    FROM peak_forecasts AS past
    JOIN daily_peaks AS actual ON actual.unique_id = past.unique_id AND day BETWEEN first_day AND first_day + days - 1
    WHERE past.fold <> 'final' AND actual.fold IN ('backtest', 'final')
    GROUP BY past.unique_id, period, length, actual.fold, seen, first_day, days, yhat, record
    HAVING count(*) = days
    QUALIFY 2 * days > max(days) OVER (PARTITION BY past.unique_id, period, actual.fold)
),

errors AS (
    SELECT
        unique_id, period, fold,
        ceil(count(DISTINCT first_day) / any_value(length)) AS periods,
        list_sort(list(peak - yhat)) AS over_forecast,
        list_sort(list(peak - record)) AS over_record,
        -- A few periods seldom show their own worst. So the margin is at least a normal distribution's, widened about as
        -- Student's t would. The logistic function stands in for the normal one.
        ln(getvariable('capacity.quantile') / (1 - getvariable('capacity.quantile'))) / 1.8 * (1 + 2 / periods) AS deviations
    FROM known
    GROUP BY unique_id, period, fold
)

-- Neighbouring periods share much of their error, so each counts as half.
SELECT
    unique_id::VARCHAR AS unique_id,
    period::VARCHAR AS period,
    fold::VARCHAR AS fold,
    periods::INTEGER AS periods,
    greatest(
        conformal_quantile(over_forecast, getvariable('capacity.quantile'), periods / 2),
        list_avg(over_forecast) + deviations * list_stddev_pop(over_forecast)
    )::DOUBLE AS over_forecast,
    greatest(conformal_quantile(over_record, getvariable('capacity.quantile'), periods / 2), 0)::DOUBLE AS over_record
FROM errors
ORDER BY unique_id, period, fold
