-- Four of the last five nights' forecasts had well over the error of one naive forecast.
WITH losses AS (
    SELECT unique_id, title, yardstick, average(error) AS ours, average(its_error) AS theirs
    FROM night_errors UNPIVOT (its_error FOR yardstick IN (naive_error AS 'the last value', seasonal_error AS 'the value a cycle before'))
    GROUP BY unique_id, title, yardstick
    HAVING count(*) FILTER (error > getvariable('alerts.naive_factor') * its_error) >= 4
)

SELECT finding('worse_than_naive', unique_id, format(
    '{}: the last five nights'' forecasts were off by {} on average, and {} by only {}. Trust them less for now.',
    title, figure(ours), yardstick, figure(theirs)
)) AS finding
FROM losses
QUALIFY row_number() OVER (PARTITION BY unique_id ORDER BY theirs, yardstick) = 1
