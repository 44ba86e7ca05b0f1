-- The errors behind each row of `calibrations`. Each counts from the position `due` on.
-- Grain: one row per calibration and earlier forecast.
SELECT number, from_step, due, scale, coalesce((actual - yhat) / nullif(scale, 0), 0)::DOUBLE AS error
FROM (
    SELECT number, from_step, due, yhat, error_scale(yhat, typical) AS scale, CASE wanted.fold WHEN 'final' THEN y ELSE y_then END AS actual
    FROM (SELECT number, unique_id, model, fold, typical FROM calibrations) AS wanted
    JOIN past_errors USING (unique_id, model)
)
WHERE actual IS NOT NULL
ORDER BY number, from_step, error, due, scale
