-- Steps whose weights are negative or do not add up to 1.
SELECT unique_id, fold, step, sum(weight) AS total
FROM weights
GROUP BY ALL
HAVING NOT abs(total - 1) < 1e-6 OR min(weight) < 0
