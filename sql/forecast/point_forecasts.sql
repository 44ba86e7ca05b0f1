-- Every single-valued forecast: the models', `auto`'s, and days made of hours.
-- Grain: one row per series, model, moment of forecasting (seen) and step.
WITH combined AS (
    -- Validation forecasts take the weights learned on them. They serve only to calibrate later folds.
    -- The ratio shares out the weight of a member that could not be fitted that early.
    SELECT
        unique_id, 'auto' AS model, past.fold, cutoff, ds, step,
        CASE
            WHEN min(yhat) = max(yhat) THEN min(yhat)
            ELSE sum(weight * yhat ORDER BY past.model) / sum(weight ORDER BY past.model)
        END AS yhat
    FROM model_forecasts AS past
    JOIN weights USING (unique_id, model, step)
    WHERE weights.fold = CASE past.fold WHEN 'validation' THEN 'backtest' ELSE past.fold END AND weight > 0
    GROUP BY unique_id, past.fold, cutoff, ds, step
),

trained AS (
    FROM model_forecasts
    UNION ALL BY NAME
    FROM combined
),

daily_cutoffs AS (
    -- Every hour's forecast helps to calibrate, but the tables list one a day: that of the hour at which
    -- the final forecast is made.
    SELECT min(ds) AS seen
    FROM summed_hours
    WHERE hour_of_day IN (SELECT hour_of_day FROM summed_hours SEMI JOIN trained ON summed_hours.ds = cutoff AND fold = 'final')
    GROUP BY day
),

summed_days AS (
    -- Only days that lie wholly inside the horizon. The cutoff is the day of the last hour seen.
    SELECT
        daily.unique_id,
        model,
        fold,
        trained.cutoff AS seen,
        last_seen.day_start AS cutoff,
        target.day_start AS ds,
        target.day - last_seen.day AS step,
        sum(yhat ORDER BY trained.ds) / day_divisor(any_value(daily.measure), count(*)) AS yhat
    FROM trained
    JOIN (FROM series_index WHERE grain <> trained_grain) AS daily ON daily.trained_id = trained.unique_id
    JOIN summed_hours AS last_seen ON last_seen.ds = trained.cutoff
    JOIN summed_hours AS target ON target.ds = trained.ds
    WHERE target.day > last_seen.day AND target.is_whole_day
    GROUP BY daily.unique_id, model, fold, trained.cutoff, last_seen.day_start, last_seen.day, target.day_start, target.day
    HAVING count(*) = any_value(target.hours_listed)
)

SELECT unique_id, model, fold, cutoff AS seen, true AS is_listed, cutoff, ds, step::INTEGER AS step, yhat FROM trained
UNION ALL
SELECT unique_id, model, fold, seen, fold = 'final' OR seen IN (FROM daily_cutoffs), cutoff, ds, step, yhat FROM summed_days
ORDER BY unique_id, model, seen, step
