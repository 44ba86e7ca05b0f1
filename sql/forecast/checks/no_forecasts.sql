-- Refuses a run in which nothing could be forecast.
SELECT format(
    'No series could be forecast. {}.',
    coalesce(min(concat_ws(': ', unique_id, reason)), 'The input has no rows')
) AS message
FROM skipped
HAVING NOT EXISTS (FROM quantile_forecasts)
