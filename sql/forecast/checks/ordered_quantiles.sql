-- Quantiles that cross, or are not finite.
SELECT unique_id, model, cutoff, step, q10, q50, q90, q95
FROM query_table(getvariable('table'))
WHERE NOT (q10 <= q50 AND q50 <= q90 AND q90 <= q95 AND isfinite(q10) AND isfinite(q95))
