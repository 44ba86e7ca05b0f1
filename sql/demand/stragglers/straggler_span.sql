-- The moment that warnings are for: the newest time that the input shows. An end half a year past its last submit means "never".
-- Grain: one row.
WITH times AS (
    SELECT unnest([submitted_at, started_at, ended_at, dumped_at]) AS time FROM attempts
)

SELECT
    max(time)::TIMESTAMPTZ AS as_of,
    (as_of - to_hours(getvariable('stragglers.backtest_h')::INTEGER))::TIMESTAMPTZ AS backtest_from
FROM times
WHERE time <= (SELECT max(ends_at) + INTERVAL 180 DAY FROM coverage)
