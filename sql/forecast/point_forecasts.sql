-- Every single-valued forecast: the models', `auto`'s, and days made of hours.
-- Grain: one row per series, model, moment of forecasting (seen) and step.
WITH members AS (
    SELECT unique_id, fold, cutoff, position, list(yhat ORDER BY model) AS forecasts, list(by_step ORDER BY model) AS shares
    FROM model_forecasts
    JOIN (SELECT unique_id, model, fold, list(weight ORDER BY step) AS by_step FROM weights WHERE fold = 'final' GROUP BY ALL) USING (unique_id, model, fold)
    GROUP BY unique_id, fold, cutoff, position
),

listed AS (
    SELECT unique_id, model, fold, cutoff, position, yhat FROM model_forecasts
    WHERE list_contains(getvariable('calibrated'), model) OR fold <> 'validation' AND list_contains(getvariable('yardsticks'), model)
    UNION ALL
    SELECT unique_id, 'auto', fold, cutoff, position, [
        weighted_mean([member[step] FOR member IN forecasts], [member[step] FOR member IN shares])
        FOR step IN generate_series(1, len(forecasts[1]))
    ]
    FROM members
    UNION ALL
    SELECT unique_id, 'auto', fold, cutoff, position, yhat FROM past_auto
),

trained AS MATERIALIZED (
    SELECT steps.* EXCLUDE (grain), ds, timeline.position AS due
    FROM (
        SELECT
            unique_id, model, fold, listed.cutoff, position, grain,
            -- The backtest's quantiles are renewed up to 42 times.
            position - (position - folds.cutoff) % ceil(cutoffs / 42)::INTEGER AS calibrated_at,
            generate_subscripts(yhat, 1)::INTEGER AS step,
            unnest(yhat) AS yhat
        FROM listed
        JOIN folds USING (unique_id, fold)
        JOIN batch_series USING (unique_id)
    ) AS steps
    JOIN timeline ON timeline.grain = steps.grain AND timeline.position = steps.position + step
),

daily_cutoffs AS (
    -- Every hour's forecast helps to calibrate, but the tables list one a day: that of the hour at which
    -- the final forecast is made.
    SELECT unique_id AS trained_id, min(ds) AS seen
    FROM summed_hours
    JOIN (SELECT DISTINCT unique_id, hour_of_day FROM summed_hours JOIN (SELECT unique_id, cutoff FROM trained WHERE fold = 'final') ON ds = cutoff)
        USING (hour_of_day)
    GROUP BY unique_id, day
),

summed_days AS (
    -- Only days that lie wholly inside the horizon. The cutoff is the day of the last hour seen.
    SELECT
        daily.unique_id,
        any_value(trained_id) AS trained_id,
        model,
        fold,
        trained.cutoff AS seen,
        last_seen.day_start AS cutoff,
        target.day_start AS ds,
        target.day - last_seen.day AS step,
        sum(yhat ORDER BY trained.ds) / day_divisor(any_value(daily.measure), count(*)) AS yhat,
        any_value(position) AS position,
        any_value(calibrated_at) AS calibrated_at,
        max(due) AS due
    FROM trained
    JOIN (FROM batch_series WHERE grain <> trained_grain) AS daily ON daily.trained_id = trained.unique_id
    JOIN summed_hours AS last_seen ON last_seen.ds = trained.cutoff
    JOIN summed_hours AS target ON target.ds = trained.ds
    WHERE target.day > last_seen.day AND target.is_whole_day
    GROUP BY daily.unique_id, model, fold, trained.cutoff, last_seen.day_start, last_seen.day, target.day_start, target.day
    HAVING count(*) = any_value(target.hours_listed)
)

SELECT unique_id, model, fold, cutoff AS seen, true AS is_listed, cutoff, ds, step, yhat, position, calibrated_at, due FROM trained
UNION ALL
SELECT unique_id, model, fold, seen, fold = 'final' OR (trained_id, seen) IN (FROM daily_cutoffs), cutoff, ds, step::INTEGER, yhat, position, calibrated_at, due
FROM summed_days
ORDER BY unique_id, model, seen, step
