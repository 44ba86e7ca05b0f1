-- The saved models that can be applied to the input, for planning the work. A metric that stops a day early has no forecast.
-- Grain: one row per metric and batch.
SELECT
    metric,
    served.batch,
    any_value(path) FILTER (model = 'auto') AS auto,
    any_value(path) FILTER (model = 'lpaw') AS lpaw,
    string_agg(digest, ' ' ORDER BY model) AS digest,
    any_value(machine_models.batch) AS trained_batch
FROM (SELECT DISTINCT batch FROM served_machines) AS served
JOIN machine_models ON machine_models.batch = least(served.batch, (SELECT max(batch) FROM trained_machines))
SEMI JOIN (FROM fleet_spans QUALIFY last_s >= max(last_s) OVER () - 86400) USING (metric)
GROUP BY metric, served.batch
HAVING auto IS NOT NULL
ORDER BY served.batch, metric
