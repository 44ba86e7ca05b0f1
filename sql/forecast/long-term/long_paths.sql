-- The mean of each day ahead and of the seven up to it, from the last whole day and from earlier cutoffs.
-- `day_10` and its like say how far that quantile lies above the mean. `naive` is the mean of the seven days up to the cutoff.
-- Grain: one row per series, cutoff and day, as far as the backtest has days.
WITH cutoffs AS (
    SELECT trends.*, unique_id, floor, first_day + length - 1 AS cutoff, last_day
    FROM trends
    JOIN (
        SELECT number, unique_id, first_day, last_day, CASE WHEN min(y) >= 0 THEN 0 ELSE '-infinity'::DOUBLE END AS floor FROM daily_means GROUP BY ALL
    ) USING (number)
),

days AS (
    SELECT unique_id, cutoff, last_day, floor, generate_subscripts(means, 1) AS ahead, unnest(means) AS mean, unnest(COLUMNS('^(day|week)_\d+$')) AS '\0'
    FROM cutoffs
    UNION ALL BY NAME
    SELECT unique_id, cutoff, cutoffs.last_day, floor, day - cutoff AS ahead, CASE WHEN cutoff = cutoffs.last_day THEN y ELSE first_y END AS mean
    FROM cutoffs
    JOIN daily_means USING (unique_id)
    WHERE day BETWEEN cutoff - 6 AND cutoff
),

weeks AS (
    SELECT
        unique_id, cutoff, cutoff = last_day AS is_final, cutoff + ahead::INTEGER AS day, ahead::INTEGER AS ahead, floor,
        greatest(mean, floor) AS day_mean,
        list_avg(list(day_mean) OVER (own ORDER BY ahead RANGE 6 PRECEDING)) AS week_mean,
        COLUMNS('^(day|week)_\d+$'),
        list_avg(list(mean) FILTER (ahead <= 0) OVER (own ORDER BY ahead ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)) AS naive
    FROM days
    WHERE cutoff = last_day OR cutoff + ahead::INTEGER <= last_day
    WINDOW own AS (PARTITION BY unique_id, cutoff)
)

FROM weeks WHERE ahead > 0 ORDER BY unique_id, cutoff, day
