-- The last night's mean lay outside the 10% to 90% band of its forecast, and far from it. A forecast that followed an odd
-- night is itself odd, so the one of the night before has to be missed too.
WITH runs AS (
    SELECT
        unique_id, resource, title, cutoff, nights_ago, min(ds) AS from_at, count(*) * any_value(step_s) AS span_s,
        average(y) AS actual, average(yhat) AS expected, average(q10) AS low, average(q90) AS high,
        CASE
            WHEN abs(actual - expected) > getvariable('alerts.outside_share') * abs(expected)
                THEN (actual > high)::INTEGER - (actual < low)::INTEGER
            ELSE 0
        END AS side
    FROM judged_forecasts
    WHERE nights_ago >= 0.5 AND epoch(last_ds) - epoch(ds) < night_s - step_s / 2
    GROUP BY unique_id, resource, title, cutoff, nights_ago
    QUALIFY nights_ago <= 2.5 OR cutoff = max(cutoff) OVER (PARTITION BY unique_id)
),

missed AS (
    FROM runs
    WINDOW series AS (PARTITION BY unique_id)
    QUALIFY cutoff = max(cutoff) OVER series AND side <> 0 AND min(side) OVER series = max(side) OVER series
),

causes AS (
    SELECT unique_id, array_to_string(list(format('{} ({}{})', who, CASE WHEN side > 0 THEN '+' ELSE '' END, figure(change)) ORDER BY side * change DESC, who)[:3], ', ') AS causes
    FROM missed
    JOIN changes USING (resource)
    WHERE side * change > 0.1 * abs(actual - expected)
    GROUP BY unique_id
)

SELECT finding('outside_forecast', unique_id, format(
    '{} was {} on average over {} from {}, where {} was forecast ({} to {}).{}',
    title, figure(actual), time_span(span_s), local_time(from_at), figure(expected), figure(low), figure(high),
    coalesce(' Against the week before, the difference comes from ' || causes || '.', '')
), from_at) AS finding
FROM missed
LEFT JOIN causes USING (unique_id)
