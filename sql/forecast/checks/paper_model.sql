-- igru_sd is on every report of jobs, so its absence is worth a cron mail. No other forecast depends on it.
SELECT format('igru_sd made no forecast of {}: {}. The other models are not affected.', min(unique_id), rtrim(arg_min(failure, unique_id), '.')) AS message
FROM models
WHERE model = 'igru_sd' AND fold = 'final' AND failure IS NOT NULL
HAVING count(*) > 0
