-- Points to what was skipped, with one example of each kind.
WITH kinds AS (
    SELECT
        CASE
            WHEN model IS NULL THEN 'Series skipped'
            WHEN fold = 'final' THEN 'Forecasts missing or without quantiles'
            ELSE 'Backtests or validations missing or without quantiles'
        END AS kind,
        concat_ws(': ', concat_ws(', ', unique_id, model), reason) AS example
    FROM skipped
)

SELECT format('{}: {}, listed in the table skipped. For example {}.', kind, count(*), min(example)) AS message
FROM kinds
GROUP BY kind
ORDER BY kind DESC
