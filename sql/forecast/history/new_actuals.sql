-- The actuals that the store lacks, or has with another value.
-- Grain: one row per series or machine, metric and bucket.
FROM actuals EXCEPT FROM known_actuals ORDER BY ALL
