-- The errors of a user's series in validation, for those among them that have few of their own. Up to 200 series
-- give them, each of which began its backtest at the commonest cutoff, `position`.
-- Grain: one row per grain, model and band of steps.
WITH starts AS (
    SELECT unique_id, grain, cutoff FROM folds JOIN series_index USING (unique_id) WHERE fold = 'backtest' AND measure IS NULL
),

givers AS (
    SELECT unique_id, grain, cutoff, typical
    FROM starts
    SEMI JOIN (
        SELECT grain, cutoff FROM starts GROUP BY grain, cutoff
        QUALIFY row_number() OVER (PARTITION BY grain ORDER BY count(*) DESC, cutoff) = 1
    ) USING (grain, cutoff)
    JOIN (FROM series_sizes WHERE fold = 'backtest' AND typical > 0) USING (unique_id)
    QUALIFY row_number() OVER (PARTITION BY grain ORDER BY md5(unique_id)) <= 200
)

SELECT
    grain, model, from_step, cutoff AS position,
    quantile_disc((y_then - yhat) / error_scale(yhat, typical), [(place - 0.5) / 100 FOR place IN generate_series(1, 100)]) AS errors
FROM past_errors
JOIN givers USING (unique_id)
WHERE due <= cutoff
GROUP BY grain, model, from_step, cutoff
HAVING count(DISTINCT unique_id) >= 5
ORDER BY grain, model, from_step
