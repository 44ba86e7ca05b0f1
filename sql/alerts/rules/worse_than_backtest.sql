-- Four of the last five nights' forecasts had well over the error of the backtest, as far as that precedes them.
WITH usual AS (
    SELECT unique_id, coalesce(mae(CASE WHEN ds <= first_cutoff THEN y END, yhat), mae(y, yhat)) AS usual
    FROM backtests
    JOIN (SELECT unique_id, min(cutoff) AS first_cutoff, max(steps) AS steps FROM night_errors GROUP BY ALL) USING (unique_id)
    WHERE model = 'auto' AND step <= steps
    GROUP BY unique_id
)

SELECT finding('worse_than_backtest', unique_id, format(
    '{}: the last five nights'' forecasts were off by {} on average, and those of the backtest by {}. Trust them less for now.',
    title, figure(average(error)), figure(usual)
)) AS finding
FROM night_errors
JOIN usual USING (unique_id)
GROUP BY unique_id, title, usual
HAVING count(*) FILTER (error > getvariable('alerts.backtest_factor') * usual) >= 4
