-- What a table of series holds, and what can be computed from it.
-- Grain: one row.
SELECT
    format('{:,} series from {} to {}.', count(DISTINCT unique_id), min(ds)::DATE, max(ds)::DATE) AS found,
    ['backtested forecasts with quantiles, and the capacity to provision'] AS results
FROM series
