-- The auto-encoder's last cost and its pooled reconstruction error.
-- Grain: one row per metric and k.
SELECT metric, k, any_value(cost) AS cost, sum(mse * n) / sum(n) AS mse
FROM tsa_reconstruction
JOIN (SELECT metric, k, arg_max(cost, epoch) AS cost FROM tsa_costs GROUP BY ALL) USING (metric, k)
GROUP BY metric, k
ORDER BY metric, k
