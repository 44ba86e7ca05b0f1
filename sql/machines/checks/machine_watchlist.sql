-- Catches percentages that were taken for fractions.
SELECT format(
    '{} machines are forecast at over twice their capacity. If usage is not a fraction, set machines.capacity (100 for percent).',
    count(DISTINCT machine_id)
) AS message
FROM machine_watchlist
WHERE peak > 2
HAVING count(*) > 0
