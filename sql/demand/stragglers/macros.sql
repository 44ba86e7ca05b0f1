-- Smaller jobs are warned of too, but are neither learned from nor scored.
CREATE MACRO least_tasks() AS 10;
-- The jobs that a model learns from are cut by time into this many blocks. Each sees the record of those before it.
CREATE MACRO blocks() AS 4;
CREATE MACRO is_mean() AS getvariable('labels.centre') = 'mean';
CREATE MACRO centre(x) AS quantile_cont(x, CASE getvariable('labels.centre') WHEN 'p90' THEN 0.9 ELSE 0.5 END);
CREATE MACRO clip(x, low, high) AS least(greatest(x, low), high);
