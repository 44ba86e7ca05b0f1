-- The actuals that the store lacks, or has with another value.
-- Grain: one row per series or machine, metric and bucket.
SELECT id, metric, ds, actuals.y
FROM actuals
LEFT JOIN known_actuals AS known USING (id, metric, ds)
WHERE known.y IS NULL OR known.y <> actuals.y AND NOT may_be_cut
ORDER BY ALL
