-- Grain: one row for our warnings, and then one for Spark's.
SELECT method, precision, recall FROM straggler_scores WHERE method <> 'certain' ORDER BY method DESC
