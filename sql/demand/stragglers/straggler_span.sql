-- The moment that warnings are for: the newest time that the input shows. One or two ends that lie over a day past all
-- else are mistyped, or only planned.
-- Grain: one row.
WITH believed AS (
    SELECT greatest(max(greatest(submitted_at, started_at, dumped_at)), max(ended_at, 3)[3]) AS time FROM attempts
),

newest AS (
    SELECT greatest(time, (SELECT max(ended_at) FROM attempts WHERE ended_at <= time + INTERVAL 1 DAY)) AS as_of FROM believed
)

SELECT as_of::TIMESTAMPTZ AS as_of, (as_of - to_hours(getvariable('stragglers.backtest_h')::INTEGER))::TIMESTAMPTZ AS backtest_from
FROM newest
