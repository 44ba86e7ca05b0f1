-- Some series go without a forecast for want of regressors.
SELECT format('Series that are not forecast: {}. For example {}.', count(*), min(unique_id || ': ' || reason)) AS message
FROM lacking_regressors
HAVING count(*) > 0
