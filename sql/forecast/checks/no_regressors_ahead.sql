-- Refuses a table in which no series has its regressors through the horizon.
SELECT format('No series can be forecast. {}.', min(unique_id || ': ' || reason)) AS message
FROM lacking_regressors
HAVING count(*) > 0 AND NOT EXISTS (FROM folds)
