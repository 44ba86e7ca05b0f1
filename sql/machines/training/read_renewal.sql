-- Whether the models of an earlier run still serve. `kept_machine_forecasts` are the stored runs' forecasts.
-- Grain: one row.
WITH times AS (
    SELECT max(last_at) AS trained_through, max(day) - min(day) + 1 AS trained_span_days, (SELECT max(last_at) FROM machine_days) AS input_end
    FROM trained_days
),

changes AS (
    -- A window may begin within a day, and the last day may have been filled up since.
    SELECT min(day) AS changed_on
    FROM trained_days AS trained
    JOIN machine_days AS days USING (machine_id, metric, day)
    WHERE day > greatest((SELECT min(day) FROM machine_days), (SELECT min(day) FROM trained_days)) AND day < (SELECT max(day) FROM trained_days)
    AND abs(days.mean - trained.mean) > 1e-6 * abs(trained.mean)
),

errors AS (
    SELECT metric, machine_id, sum((CASE metric WHEN 'cpu' THEN cpu WHEN 'memory' THEN memory ELSE disk END - yhat) ** 2) / nullif(sum(mse), 0) AS ratio
    FROM (SELECT DISTINCT ON (metric, machine_id, cutoff, horizon_s) * FROM kept_machine_forecasts WHERE model = 'auto' ORDER BY yhat) AS forecast
    JOIN (FROM unit_scores WHERE model = 'auto') USING (metric, machine_id, horizon_s)
    JOIN (SELECT *, bucket_start AS ds FROM machine_usage WHERE bucket_start > (SELECT trained_through FROM times)) USING (machine_id, ds)
    WHERE cutoff >= (SELECT trained_through FROM times)
    GROUP BY metric, machine_id
),

worst AS (
    SELECT arg_max(metric, ratio) AS metric, max(ratio) AS ratio FROM (SELECT metric, median(ratio) AS ratio FROM errors GROUP BY metric)
),

joiners AS (
    SELECT avg((machine_id NOT IN (SELECT machine_id FROM trained_days))::INTEGER) AS new_share FROM (SELECT DISTINCT machine_id FROM machine_days WHERE metric IN (SELECT metric FROM trained_days))
)

SELECT
    (epoch(input_end) - epoch(trained_through)) / 86400 AS days,
    CASE
        WHEN getvariable('machines.retrain_days') = 0 THEN 'machines.retrain_days is 0'
        WHEN days < 0 THEN 'the input ends before the last training did'
        WHEN days = 0 THEN 'the input has changed without growing'
        WHEN days > trained_span_days THEN 'the input has more than doubled since the last training'
        WHEN days >= getvariable('machines.retrain_days') THEN format('{:.3g} days of input since the last training (machines.retrain_days)', days)
        WHEN changed_on IS NOT NULL THEN format('the usage of {} has changed since the last training', changed_on)
        WHEN new_share > 0.5 THEN 'most machines are new since the last training'
        WHEN ratio > getvariable('machines.retrain_error')
            THEN format('the median machine''s recent error of {} is {:.3g} times the backtest''s (machines.retrain_error)', metric, ratio)
    END AS reason
FROM times, changes, worst, joiners
